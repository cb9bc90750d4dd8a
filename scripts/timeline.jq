# Draws the first launch of a trace as the picture docs/timeline.svg. See docs/development.md.
def left: 104;
def width: 880;
def pitch: 27;
def top: 22;
def tenths: . * 10 | round / 10;
def key: [.pid, .tid];

.traceEvents as $events
| ($events | map(select(.cat == "submit")) | first.ts) as $start
| ($events | map(select(.cat == "synchronize")) | first | .ts + .dur) as $stop
| ($events | map(select(.name == "thread_name")) | sort_by(key)) as $lanes
| def x: left + (. - $start) / ($stop - $start) * (width - left - 12) | tenths;
  def y: key as $key | top + pitch * ($lanes | map(key) | index([$key]));
  def colour:
      if .cat == "core wait" or .cat == "synchronize" then "#e3e6ea"
      elif .cat != "core" then "#c9b8ee"
      elif .tid < 300000 then "#f6b56b"
      else "#7cc0ee" end;
  def caption:
      if .cat == "core wait" then "waits for flag \(.args.flag), \(.args.at)"
      elif .cat == "core" then ""
      else "\(.name), \(.args.at)" end;
  (top + pitch * ($lanes | length) + 28) as $height
| "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 \(width) \($height)' width='\(width)' font-family='sans-serif' font-size='11' fill='#1f2328'>",
  "<marker id='tip' viewBox='0 0 6 6' refX='6' refY='3' markerWidth='6' markerHeight='6' orient='auto'><path d='M0 0 6 3 0 6z'/></marker>",
  "<rect width='100%' height='100%' rx='6' fill='#fff'/>",
  (range(0; $stop - $start; 500) | "<text x='\($start + . | x)' y='14' fill='#656d76'>\(. / 1000) ms</text>"),
  ($lanes[] | "<text x='10' y='\(y + 15)' font-weight='bold'>\(.args.name | sub("thread .*"; "thread"))</text>"),
  ($events | map(select(.ph == "X" and .ts < $stop)) | sort_by(.ts)[]
   | ((.ts + .dur | x) - (.ts | x) | tenths) as $length
   | "<rect x='\(.ts | x)' y='\(y)' width='\($length)' height='21' fill='\(colour)'/>",
     (select(caption != "" and $length > 6 * (caption | length))
      | "<text x='\((.ts | x) + 5 | tenths)' y='\(y + 15)'>\(caption | @html)</text>")),
  ($events | map(select(.cat == "signal")) | group_by(.id)[] | sort_by(.ts)
   | "<path d='M\(first.ts | x) \((first | y) + 10) \(last.ts | x) \((last | y) + 10)' stroke='#1f2328' stroke-opacity='.55' marker-end='url(#tip)'/>"),
  ([["#f6b56b", "a cube core runs"], ["#7cc0ee", "a vector core runs"], ["#e3e6ea", "waiting"]]
   | to_entries[] | (left + 160 * .key) as $at
   | "<rect x='\($at)' y='\($height - 21)' width='12' height='12' fill='\(.value[0])'/><text x='\($at + 18)' y='\($height - 11)'>\(.value[1])</text>"),
  "<text x='\(left + 430)' y='\($height - 11)'>→ the signal that ends a wait</text>",
  "</svg>"
