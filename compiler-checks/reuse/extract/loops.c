/* loops.c: reads the statements of a nest, and the start, bound and step of each loop. */
#include "reuse/extract/reader.h"

static void read_statement(struct reader *reader, CXCursor statement);

bool cursor_is_loop(CXCursor statement)
{
    long long repeats = 1;
    if (statement.kind == CXCursor_DoStmt)
        aicpu_cursor_constant(cursor_last_child(statement), &repeats);
    return statement.kind == CXCursor_ForStmt || statement.kind == CXCursor_CXXForRangeStmt ||
           statement.kind == CXCursor_WhileStmt || (statement.kind == CXCursor_DoStmt && repeats);
}

/* A variable that a statement assigns stands for that value only until its block ends. */
static void unbind(struct reader *reader, guint first_access)
{
    for (guint i = first_access; i < reader->nest->accesses->len; i++) {
        const struct access *access = nest_access(reader->nest, i);
        struct role *role = g_hash_table_lookup(reader->roles, access->lvalue.base);
        if (role && access->is_write && !role->is_declared)
            role->is_bound = false;
    }
}

static void read_block(struct reader *reader, CXCursor statement)
{
    const guint first = reader->nest->accesses->len;
    read_statement(reader, statement);
    unbind(reader, first);
}

static struct loop *open_loop(struct reader *reader, CXCursor statement, const char *name)
{
    struct nest *nest = reader->nest;
    const struct loop *parent = reader->loop < 0 ? NULL : &nest->loops[reader->loop];
    if (nest->loop_count == MAX_LOOPS || (parent && parent->depth + 1 == MAX_DEPTH))
        nest_skip(nest, TOO_COSTLY ": it has over %d loops, or is over %d deep", MAX_LOOPS,
                  MAX_DEPTH);
    if (nest->skipped)
        return NULL;
    const unsigned index = nest->loop_count++;
    nest->loops[index] =
        (struct loop){ .name = name,
                       .line = cursor_line(statement),
                       .parent = reader->loop,
                       .depth = parent ? parent->depth + 1 : 0,
                       .around = (parent ? parent->around : 0) | 1U << index,
                       .step = 1,
                       .is_conditional = reader->branches > reader->loop_branches };
    reader->subject = reuse_text("the bound of the loop on line %u", cursor_line(statement));
    return &nest->loops[index];
}

static void enter_body(struct reader *reader, struct loop *loop)
{
    loop->condition = reader->condition;
    reader->loop = (int)(loop - reader->nest->loops);
    reader->loop_branches = reader->branches;
    reader->is_in_switch = false;
}

/* Returns the step of i++, i += 2, i = i - 1 and the like, or 0 for anything else. */
static int64_t read_step(struct reader *reader, CXCursor increment, struct polynomial counter)
{
    const enum CXUnaryOperatorKind unary = clang_getCursorUnaryOperatorKind(increment);
    const enum CXBinaryOperatorKind kind = clang_getCursorBinaryOperatorKind(increment);
    if (unary)
        return unary == CXUnaryOperator_PostInc || unary == CXUnaryOperator_PreInc ? 1 : -1;
    const bool was_pure = read_begin_pure(reader);
    const struct polynomial step =
        polynomial_add(read_value(reader, aicpu_cursor_child(increment, 1)),
                       kind == CXBinaryOperator_Assign ? -1 : 0, counter);
    if (!read_end_pure(reader, was_pure) || !polynomial_is_constant(&step))
        return 0;
    const bool adds = kind == CXBinaryOperator_AddAssign || kind == CXBinaryOperator_Assign;
    return polynomial_coefficient(&step, 0) * (adds                                 ? 1
                                               : kind == CXBinaryOperator_SubAssign ? -1
                                                                                    : 0);
}

/* The counter's first value, or the null cursor. Other variables may be declared beside it. */
static CXCursor read_start(struct reader *reader, CXCursor start, const struct variable *counter)
{
    start = aicpu_cursor_unwrap(start);
    if (clang_getCursorBinaryOperatorKind(start) == CXBinaryOperator_Assign &&
        read_variable(reader, aicpu_cursor_child(start, 0)) == counter)
        return aicpu_cursor_child(start, 1);
    CXCursor first = clang_getNullCursor();
    g_autoptr(GArray) children = aicpu_cursor_children(start);
    for (guint i = 0; start.kind == CXCursor_DeclStmt && i < children->len; i++) {
        const CXCursor declaration = g_array_index(children, CXCursor, i);
        const CXCursor value = clang_Cursor_getVarDeclInitializer(declaration);
        if (variables_find(reader->variables, declaration) == counter)
            first = value;
        else
            read_declaration(reader, declaration, -1, value);
    }
    return first;
}

/* Reads the loop's test. No step may turn one of its conditions from false to true, and the steps
 * must make at least one of them false in the end. */
static void read_end(struct reader *reader, const struct loop *loop, CXCursor test,
                     struct polynomial counter)
{
    const int before = reader->condition;
    const int sign = loop->step > 0 ? 1 : -1;
    test = aicpu_cursor_unwrap(test);
    if (clang_getCursorBinaryOperatorKind(test) == CXBinaryOperator_NE && loop->step == sign) {
        const struct polynomial gap =
            polynomial_add(read_value(reader, aicpu_cursor_child(test, 1)), -1,
                           read_value(reader, aicpu_cursor_child(test, 0)));
        if (polynomial_coefficient(&gap, counter.terms[0].product) == -1)
            read_require(reader, polynomial_add(polynomial_of(-1, 0), sign, gap));
    } else {
        read_condition(reader, test, true);
    }
    bool ends = false;
    bool may_begin = false;
    for (int i = reader->condition; i != before; i = nest_condition(reader->nest, i)->earlier) {
        const int64_t slope = sign * polynomial_coefficient(&nest_condition(reader->nest, i)->slack,
                                                            counter.terms[0].product);
        ends |= slope < 0;
        may_begin |= slope > 0;
    }
    if (!ends || may_begin)
        nest_skip(reader->nest, "the loop on line %u does not count towards a bound", loop->line);
}

static void read_for(struct reader *reader, CXCursor statement)
{
    const CXCursor body = aicpu_cursor_child(statement, 3);
    const CXCursor increment = aicpu_cursor_unwrap(aicpu_cursor_child(statement, 2));
    const struct variable *variable = !clang_Cursor_isNull(body) && cursor_is_update(increment)
                                          ? read_variable(reader, aicpu_cursor_child(increment, 0))
                                          : NULL;
    const CXCursor first = variable ? read_start(reader, aicpu_cursor_child(statement, 0), variable)
                                    : clang_getNullCursor();
    struct role *role = variable ? read_role(reader, variable) : NULL;
    if (!role || clang_Cursor_isNull(first) || role->counted >= 0 ||
        aicpu_cursor_type(variable->declaration).kind == CXType_Pointer) {
        nest_skip(reader->nest,
                  "the loop on line %u does not start and step one whole-number counter",
                  cursor_line(statement));
        return;
    }
    struct loop *loop = open_loop(reader, statement, aicpu_cursor_name(variable->declaration));
    if (!loop)
        return;
    const int index = (int)(loop - reader->nest->loops);
    const struct polynomial counter = polynomial_of(1, monomial_of_counter((unsigned)index));
    role->counted = index;
    loop->step = read_step(reader, increment, counter);
    role->counted = -1;
    if (!loop->step) {
        nest_skip(reader->nest, "the step %s is not a constant", read_text(reader, increment));
        return;
    }
    const int sign = loop->step > 0 ? 1 : -1;
    if (loop->step != sign)
        loop->first = read_value(reader, first);
    read_bound(reader, polynomial_add(polynomial_of(0, 0), sign, counter), -sign, first);
    role->counted = index;
    role->has_counted = true;
    read_end(reader, loop, aicpu_cursor_child(statement, 1), counter);
    enter_body(reader, loop);
    read_block(reader, body);
    role->counted = -1;
}

static void read_range_for(struct reader *reader, CXCursor statement)
{
    const CXCursor variable = aicpu_cursor_child(statement, 0);
    const CXCursor range = aicpu_cursor_unwrap(aicpu_cursor_child(statement, 1));
    const CXType type = aicpu_cursor_type(range);
    if (variable.kind != CXCursor_VarDecl ||
        (type.kind != CXType_ConstantArray && !type_is_container(type)))
        nest_skip(reader->nest,
                  "the loop on line %u does not take each element of an array or a vector",
                  cursor_line(statement));
    struct loop *loop = open_loop(reader, statement, aicpu_cursor_name(variable));
    if (!loop)
        return;
    const struct polynomial counter =
        polynomial_of(1, monomial_of_counter((unsigned)(loop - reader->nest->loops)));
    read_require(reader, counter);
    read_require(reader, polynomial_add(polynomial_add(read_length(reader, range), -1, counter), -1,
                                        polynomial_of(1, 0)));
    enter_body(reader, loop);
    read_declaration(reader, variable, reader->loop, range);
    read_block(reader, aicpu_cursor_child(statement, 2));
}

/* A test that is not affine only makes its branch one that may be taken. */
static void narrow(struct reader *reader, CXCursor test, bool holds)
{
    const int before = reader->condition;
    if (reader->nest->skipped || !clang_isExpression(test.kind))
        return;
    const bool was_pure = read_begin_pure(reader);
    read_condition(reader, test, holds);
    if (!read_end_pure(reader, was_pure))
        reader->condition = before;
}

static bool is_continue(CXCursor statement)
{
    return (statement.kind == CXCursor_CompoundStmt ? cursor_last_child(statement) : statement)
               .kind == CXCursor_ContinueStmt;
}

static void read_branches(struct reader *reader, CXCursor statement, const GArray *children)
{
    const CXCursor test = g_array_index(children, CXCursor, 0);
    const int condition = reader->condition;
    const bool was_in_switch = reader->is_in_switch;
    reader->is_in_switch |= statement.kind == CXCursor_SwitchStmt;
    if (clang_isExpression(test.kind))
        read_effects(reader, test, false);
    else
        read_statement(reader, test);
    reader->branches++;
    for (guint i = 1; i < children->len; i++) {
        if (statement.kind == CXCursor_IfStmt)
            narrow(reader, test, i == 1);
        read_block(reader, g_array_index(children, CXCursor, i));
        reader->condition = condition;
    }
    reader->branches--;
    reader->is_in_switch = was_in_switch;
    if (statement.kind == CXCursor_IfStmt && children->len == 2 && !was_in_switch &&
        is_continue(g_array_index(children, CXCursor, 1)))
        narrow(reader, test, false);
}

static void read_loop(struct reader *reader, CXCursor statement)
{
    const struct reader outside = *reader;
    if (statement.kind == CXCursor_ForStmt)
        read_for(reader, statement);
    else if (statement.kind == CXCursor_CXXForRangeStmt)
        read_range_for(reader, statement);
    else
        nest_skip(reader->nest, "the while loop on line %u has no counter", cursor_line(statement));
    const unsigned steps = reader->steps;
    *reader = outside;
    reader->steps = steps;
}

static void read_other(struct reader *reader, CXCursor statement, const GArray *children)
{
    switch (statement.kind) {
    case CXCursor_IfStmt:
    case CXCursor_SwitchStmt:
        read_branches(reader, statement, children);
        break;
    case CXCursor_VarDecl:
        read_declaration(reader, statement, -1, clang_Cursor_getVarDeclInitializer(statement));
        break;
    case CXCursor_ContinueStmt:
        /* The count stays raised until the loop ends. */
        reader->branches++;
        break;
    case CXCursor_BreakStmt:
    case CXCursor_ReturnStmt:
    case CXCursor_GotoStmt:
        if (statement.kind != CXCursor_BreakStmt || !reader->is_in_switch)
            nest_skip(reader->nest, "it has an early exit, a %s on line %u",
                      statement.kind == CXCursor_BreakStmt  ? "break"
                      : statement.kind == CXCursor_GotoStmt ? "goto"
                                                            : "return",
                      cursor_line(statement));
        break;
    case CXCursor_CaseStmt:
    case CXCursor_DefaultStmt:
    case CXCursor_CompoundStmt:
    case CXCursor_DeclStmt:
    case CXCursor_DoStmt:
    case CXCursor_NullStmt:
    case CXCursor_UnexposedStmt:
        for (guint i = 0; i < children->len; i++)
            (reader->is_in_switch ? read_block
                                  : read_statement)(reader, g_array_index(children, CXCursor, i));
        break;
    default:
        if (clang_isStatement(statement.kind) || statement.kind == CXCursor_UnexposedDecl)
            nest_skip(reader->nest, "the statement on line %u cannot be followed",
                      cursor_line(statement));
    }
}

static void read_statement(struct reader *reader, CXCursor statement)
{
    if (!read_enter(reader))
        return;
    g_autoptr(GArray) children = aicpu_cursor_children(statement);
    const guint first = reader->nest->accesses->len;
    if (cursor_is_loop(statement))
        read_loop(reader, statement);
    else if (clang_isExpression(statement.kind))
        read_effects(reader, statement, true);
    else
        read_other(reader, statement, children);
    read_reduction(reader, statement, first);
    read_leave(reader);
}

struct nest *read_nest(const struct aicpu_parse *parse, GHashTable *variables, CXCursor loop)
{
    g_autoptr(GHashTable) roles = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    struct reader reader = { parse, variables, roles, nest_new(), .loop = -1, .condition = -1 };
    read_summary(&reader, loop);
    read_statement(&reader, loop);
    if (!reader.nest->skipped)
        read_validate(&reader);
    return reader.nest;
}
