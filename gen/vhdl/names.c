#include "gen/vhdl/names.h"

#include <jansson.h>
#include <string.h>

#include "gen/text/names.h"

/* The reserved words up to VHDL-2019, and then the names that a port would hide from the ports after it. */
static const char reserved[] =
    "abs access after alias all and architecture array assert assume assume_guarantee attribute begin block "
    "body buffer bus case component configuration constant context cover default disconnect downto else "
    "elsif end entity exit fairness file for force function generate generic group guarded if impure in "
    "inertial inherit inout is label library linkage literal loop map mod nand new next nor not null of on "
    "open or others out package parameter port postponed private procedure process property protected pure "
    "range record register reject release rem report restrict restrict_guarantee return rol ror select "
    "sequence severity shared signal sla sll sra srl strong subtype then to transport type unaffected units "
    "until use variable view vmode vpkg vprop vunit wait when while with xnor xor "
    "natural signed std_logic std_logic_vector";

/* `folded` is the set of names that are taken, in upper case. */
static bool claim(struct arena *arena, json_t *folded, const char *name)
{
    const char *key = name_upper(arena, name);

    return json_object_get(folded, key) == NULL && json_object_set_new(folded, key, json_null()) == 0;
}

void name_for_vhdl(struct arena *arena, struct declarations *all, struct words taken)
{
    json_t *folded = allocated(json_object());
    char *rest = NULL;

    for (char *word = strtok_r(arena_printf(arena, "%s", reserved), " ", &rest); word != NULL;
         word = strtok_r(NULL, " ", &rest))
        claim(arena, folded, word);
    for (size_t i = 0; i < taken.count; i++)
        claim(arena, folded, taken.items[i]);
    for (size_t i = 0; i < all->count; i++) {
        const char *name = all->items[i].name;

        if (name[strlen(name) - 1] != '_' && strcmp(name_part(arena, name), name) == 0 &&
            claim(arena, folded, name))
            all->items[i].new_name = name;
    }
    for (size_t i = 0; i < all->count; i++) {
        for (unsigned number = 2; all->items[i].new_name == NULL; number++) {
            const char *name = name_part(arena, arena_printf(arena, "%s_%u", all->items[i].name, number));

            all->items[i].new_name = claim(arena, folded, name) ? name : NULL;
        }
    }
    json_decref(folded);
}
