#!/usr/bin/env bash
# aicpu-lint --reuse, beside cachegrind and the clock.
source "$AICPU_TEST_SOURCE/tests/bench/common.sh"

here=$BENCH_DIR/reuse

# analyse VARIANT ORDERS: builds the nests in those orders, and lists what is predicted and advised.
analyse() {
    awk '{ print "#define " $1 "_order " $2 }' "$2" >orders.h
    aicpu-cc -O2 -I. -DVARIANT="$1" -c "$here/nests.asc" -o "$1.o"
    # The vectoriser would run two iterations of an outer loop at once, which is another nest.
    aicpu-cc -O2 -fno-tree-vectorize -I. -DVARIANT="$1" -c "$here/nests.asc" -o "$1.scalar.o"
    aicpu-lint --reuse --format=json "$here/nests.asc" -- -I. -DVARIANT="$1" |
        jq -r '.nests[] | "\(.function | sub(".*::"; "")) \(.best_order | join(",")) \(.lines)"' >"$1.predicted"
}

# count_misses VARIANT: of the first-level data cache, for reads and writes, by function.
count_misses() {
    valgrind -q --tool=cachegrind --cache-sim=yes --D1=32768,8,64 --LL=8388608,16,64 \
        --cachegrind-out-file="$1.out" ./scalar "$1" <"$here/written.txt" 2>"$1.log"
    awk '/^events:/ { for (i = 2; i <= NF; i++) column[$i] = i }
         /^fn=/ { name = $0; sub(/.*::/, "", name); sub(/\(.*/, "", name) }
         /^[0-9]/ { misses[name] += $column["D1mr"] + $column["D1mw"] }
         END { for (name in misses) print name, misses[name] }' "$1.out" >"$1.misses"
}

field() {
    awk -v name="$2" -v field="$3" '$1 == name { print $field }' "$1"
}

analyse written "$here/written.txt"
analyse advised written.predicted
build reuse -I"$here" "$here/main.asc" written.o advised.o -rdynamic -ldl
build scalar -I"$here" "$here/main.asc" written.scalar.o advised.scalar.o -rdynamic -ldl
count_misses written &
count_misses advised
wait $!
while read -r name order; do
    advice=$(field written.predicted "$name" 2)
    echo "$name ${advice/#$order/same}"
    for variant in written advised; do
        field $variant.predicted "$name" 3
        field $variant.misses "$name" 2
    done
done <"$here/written.txt" | ./reuse
