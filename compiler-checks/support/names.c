#include "support/names.h"

#include <string.h>

/* The highest number of arguments that fits a set of counts, which has one bit for each. */
#define MAX_ARGUMENTS 31U

/* The text of names.txt. */
extern const char aicpu_vendor_names[];
__asm__(".pushsection .rodata\n"
        ".globl aicpu_vendor_names\n"
        "aicpu_vendor_names: .incbin \"" AICPU_VENDOR_NAMES_FILE "\"\n"
        ".byte 0\n"
        ".popsection");

/* It lasts until the process ends. */
struct list {
    GHashTable *names;   /* name -> struct aicpu_vendor_name */
    GHashTable *classes; /* a class -> the class under which its members are listed */
    GHashTable *counts;  /* unqualified name -> the set of its argument counts */
};

static void read_area(const char *text, struct aicpu_vendor_name *area)
{
    g_auto(GStrv) parts = g_strsplit(text, "; ", 2);
    area->area = g_intern_string(parts[0]);
    area->reason = g_intern_string(parts[1]);
}

static void read_class(struct list *list, char **words)
{
    g_autofree char *listed = g_strndup(words[0], strcspn(words[0], "<"));
    const char *colon = strrchr(listed, ':');
    for (char **other = words + 1; *other; other++)
        g_hash_table_insert(list->classes, g_strdup(*other), g_strdup(colon ? colon + 1 : listed));
}

static void read_name(struct list *list, char **words, const struct aicpu_vendor_name *name)
{
    char *whole = g_strdup(words[0]);
    g_hash_table_insert(list->names, whole, g_memdup2(name, sizeof *name));
    const char *colon = strrchr(whole, ':');
    const char *unqualified = colon ? colon + 1 : whole;
    guint counts = GPOINTER_TO_UINT(g_hash_table_lookup(list->counts, unqualified));
    guint64 count;
    for (char **word = words + 1; *word; word++)
        if (g_ascii_string_to_unsigned(*word, 10, 0, MAX_ARGUMENTS, &count, NULL))
            counts |= 1U << count;
    g_hash_table_insert(list->counts, (void *)unqualified, GUINT_TO_POINTER(counts));
}

static void *read_list(G_GNUC_UNUSED void *unused)
{
    static struct list list;
    list.names = g_hash_table_new(g_str_hash, g_str_equal);
    list.classes = g_hash_table_new(g_str_hash, g_str_equal);
    list.counts = g_hash_table_new(g_str_hash, g_str_equal);
    struct aicpu_vendor_name name = { 0 };
    g_auto(GStrv) lines = g_strsplit(aicpu_vendor_names, "\n", 0);
    for (char **line = lines; *line; line++) {
        if (!**line || **line == '#')
            continue;
        g_auto(GStrv) words = g_strsplit(*line, " ", 0);
        name.is_present = g_str_equal(words[0], "+");
        if (g_str_equal(words[0], "area"))
            read_area(*line + strlen("area "), &name);
        else if (g_str_equal(words[0], "class"))
            read_class(&list, words + 1);
        else
            read_name(&list, words + 1, &name);
    }
    return &list;
}

static const struct list *the_list(void)
{
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, read_list, NULL);
}

const struct aicpu_vendor_name *aicpu_vendor_name_find(const char *name)
{
    GHashTable *names = the_list()->names;
    const struct aicpu_vendor_name *found = g_hash_table_lookup(names, name);
    /* The longest listed prefix wins. None is longer than this. */
    enum {
        MAX_PREFIX = 32
    };
    for (int length = (int)MIN(strlen(name), MAX_PREFIX) - 1; !found && length > 0; length--) {
        g_autofree char *family = g_strdup_printf("%.*s*%s", length, name, *name == '<' ? ">" : "");
        found = g_hash_table_lookup(names, family);
    }
    return found;
}

const struct aicpu_vendor_name *aicpu_vendor_member_find(const char *owner, const char *member)
{
    const char *listed = g_hash_table_lookup(the_list()->classes, owner);
    g_autofree char *name = g_strconcat(listed ? listed : owner, "::", member, NULL);
    return g_hash_table_lookup(the_list()->names, name);
}

bool aicpu_vendor_call_takes(const char *name, unsigned least, unsigned most)
{
    const guint counts = GPOINTER_TO_UINT(g_hash_table_lookup(the_list()->counts, name));
    for (unsigned count = least; count <= MIN(most, MAX_ARGUMENTS); count++)
        if (counts & 1U << count)
            return true;
    return false;
}
