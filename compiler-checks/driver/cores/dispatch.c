/* dispatch.c: a stub puts the address of its table in a scratch register, and jumps to the
 * dispatcher. That saves the registers which may hold arguments, asks the runtime for the kind of
 * core, restores them, and jumps to the table's entry. It leaves no frame on the stack. */
#include "driver/cores/dispatch.h"

static void add_x86_moves(GString *text, bool is_saving)
{
    static const char *const integers[] = { "rdi", "rsi", "rdx", "rcx", "r8", "r9", "rax", "r11" };
    for (unsigned i = 0; i < G_N_ELEMENTS(integers); i++) {
        if (is_saving)
            g_string_append_printf(text, "movups %%xmm%u, %u(%%rsp)\nmov %%%s, %u(%%rsp)\n", i,
                                   16 * i, integers[i], 128 + 8 * i);
        else
            g_string_append_printf(text, "movups %u(%%rsp), %%xmm%u\nmov %u(%%rsp), %%%s\n", 16 * i,
                                   i, 128 + 8 * i, integers[i]);
    }
}

static void add_x86_dispatcher(GString *text)
{
    g_string_append(text, "sub $200, %rsp\n.cfi_adjust_cfa_offset 200\n");
    add_x86_moves(text, true);
    g_string_append(text, "call aicpu_abi_core_kind@PLT\nmov %eax, %r10d\n");
    add_x86_moves(text, false);
    g_string_append(text, "add $200, %rsp\n.cfi_adjust_cfa_offset -200\njmp *(%r11, %r10, 8)\n");
}

/* `move` is stp or ldp. */
static void add_arm_moves(GString *text, const char *move)
{
    for (unsigned i = 0; i < 8; i += 2)
        g_string_append_printf(text, "%s q%u, q%u, [sp, %u]\n", move, i, i + 1, 16 * i);
    for (unsigned i = 0; i < 10; i += 2)
        g_string_append_printf(text, "%s x%u, x%u, [sp, %u]\n", move, i, i + 1, 128 + 8 * i);
    g_string_append_printf(text, "%s x29, x30, [sp, 208]\n", move);
}

static void add_arm_dispatcher(GString *text)
{
    g_string_append(text, "sub sp, sp, 224\n.cfi_adjust_cfa_offset 224\n");
    add_arm_moves(text, "stp");
    g_string_append(text, ".cfi_offset 30, -8\nbl aicpu_abi_core_kind\nmov w16, w0\n");
    add_arm_moves(text, "ldp");
    g_string_append(text, ".cfi_restore 30\nadd sp, sp, 224\n.cfi_adjust_cfa_offset -224\n"
                          "ldr x16, [x9, x16, lsl 3]\nbr x16\n");
}

GString *dispatch_begin(unsigned machine)
{
    if (machine != EM_X86_64 && machine != EM_AARCH64)
        return NULL;
    GString *text = g_string_new(".file \"dispatch\"\n"
                                 ".section .note.GNU-stack, \"\", %progbits\n"
                                 ".text\n.p2align 4\n"
                                 ".globl " DISPATCHER "\n.hidden " DISPATCHER "\n"
                                 ".type " DISPATCHER ", %function\n" DISPATCHER ":\n"
                                 ".cfi_startproc\n");
    (machine == EM_X86_64 ? add_x86_dispatcher : add_arm_dispatcher)(text);
    return g_string_append(text, ".cfi_endproc\n.size " DISPATCHER ", . - " DISPATCHER "\n");
}

void dispatch_add_stub(GString *text, unsigned machine, const struct symbol *symbol,
                       const char *const targets[AICPU_PASSES])
{
    static const char *const visibilities[] = {
        [STV_INTERNAL] = "internal", [STV_HIDDEN] = "hidden", [STV_PROTECTED] = "protected"
    };
    const char *name = symbol->name;
    const char *visibility = visibilities[ELF64_ST_VISIBILITY(symbol->elf.st_other)];
    g_string_append_printf(text,
                           ".section .data.rel.ro, \"aw\"\n.p2align 3\n"
                           "1: .quad \"%s\", \"%s\", \"%s\"\n.text\n.p2align 4\n",
                           targets[AICPU_PASS_HOST], targets[AICPU_PASS_CUBE],
                           targets[AICPU_PASS_VECTOR]);
    g_string_append_printf(text, ".%s \"%s\"\n",
                           ELF64_ST_BIND(symbol->elf.st_info) == STB_WEAK ? "weak" : "globl", name);
    if (visibility)
        g_string_append_printf(text, ".%s \"%s\"\n", visibility, name);
    g_string_append_printf(text, ".type \"%s\", %%function\n\"%s\":\n.cfi_startproc\n", name, name);
    g_string_append(text, machine == EM_X86_64 ? "lea 1b(%rip), %r11\njmp " DISPATCHER "\n"
                                               : "adrp x9, 1b\nadd x9, x9, :lo12:1b\nb " DISPATCHER
                                                 "\n");
    g_string_append_printf(text, ".cfi_endproc\n.size \"%s\", . - \"%s\"\n", name, name);
}
