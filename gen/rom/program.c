#include "gen/rom/program.h"

struct step *step_new(struct program *program)
{
    return arena_alloc(program->arena, 1, sizeof(struct step));
}

struct step *step_prepend(struct program *program, struct step *step, const char *path, const char *role)
{
    step->note = (struct rom_note){.path = path, .role = role};
    program->steps = arena_grow(program->arena, program->steps, program->step_count, sizeof(struct step *));
    return program->steps[program->step_count++] = step;
}

struct step *step_prepend_token(struct program *program, struct step *step, const struct token *token)
{
    step_prepend(program, step, token->path, token_kind_name(token->kind))->note.token = token;
    return step;
}

void raise_to(unsigned *value, unsigned least)
{
    if (*value < least)
        *value = least;
}

void widen(unsigned *bits, uint32_t largest)
{
    raise_to(bits, bits_for(largest));
}

uint8_t step_add_table(struct program *program, struct step *step, size_t count)
{
    step->table_size = (size_t)1 << bits_for(count - 1);
    step->variants = arena_alloc(program->arena, step->table_size, sizeof(struct step *));
    return (uint8_t)(step->table_size - 1);
}

uint16_t step_addr(const struct step *step)
{
    return step == NULL ? 0 : (uint16_t)(step->stands_for != NULL ? step->stands_for : step)->addr;
}

uint16_t step_child_addr(const struct step *step)
{
    return step->variants != NULL ? (uint16_t)step->table_addr : step_addr(step->child);
}

uint32_t program_use_level(struct program *program, unsigned level, const struct segment *segment)
{
    _Static_assert(SCHEMA_MAX_DEPTH <= HGUM_MAX_LEVELS, "each container may need a level");

    raise_to(&program->rom->levels, level + 1);
    widen(&program->rom->level_bits[level], segment->container->bound);
    return (uint32_t)1 << level;
}

const struct segment *last_segment(const struct segment *segment)
{
    while (segment->next != NULL)
        segment = segment->next;
    return segment;
}

const struct token *start_token(const struct segment *segment)
{
    const struct token *last = segment->token_count > 0 ? segment->tokens[segment->token_count - 1] : NULL;

    return last != NULL && last->kind == HGUM_START ? last : NULL;
}
