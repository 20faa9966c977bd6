#include "gen/ports/flaws.h"

hgum_error flaw_code(enum flaw flaw)
{
    static const hgum_error codes[] = {
        [FLAW_BOOL] = HGUM_E_PORT_BOOL, [FLAW_ENUM] = HGUM_E_PORT_ENUM, [FLAW_CONST] = HGUM_E_CONSTANT};

    return codes[flaw];
}

bool may_have_flaw(const struct field *field, enum flaw flaw)
{
    static const enum type_kind kinds[] = {
        [FLAW_BOOL] = TYPE_BOOL, [FLAW_ENUM] = TYPE_ENUM, [FLAW_CONST] = TYPE_CONST};
    const struct type *type = field->type;

    if (!type || type->kind != kinds[flaw])
        return false;
    return flaw != FLAW_ENUM || field->bits >= 64 || type->member_count >> field->bits == 0;
}

bool any_may_have_flaw(const struct channels *channels, enum flaw flaw)
{
    for (size_t c = 0; c < channels->count; c++)
        for (size_t i = 0; i < channels->list[c]->field_count; i++)
            if (may_have_flaw(&channels->list[c]->fields[i], flaw))
                return true;
    return false;
}
