/* Decides whether an engine did right by one message, from what went in and what came out. */
#ifndef TB_CHECK_JUDGE_H
#define TB_CHECK_JUDGE_H

#include "gen/design.h"
#include "tb/bytes.h"
#include "tb/check/token_reader.h"
#include "tb/shim/hgum_recode.h"

struct hearing {
    struct arena *arena; /* for the objection's text */
    const struct design *design;
    const struct codec_calls *codec;
    bool framed;
    struct beats in, out;
    const struct bytes *value; /* on prefix; NULL where the input was damaged */

    uint32_t codes; /* set here: a bit for each code that the engine may report; 0 for a good message */
};

/* Each returns what is wrong, or NULL. */
const char *judge_deserializer(struct hearing *hearing);
const char *judge_serializer(struct hearing *hearing);

/* What a deserializer must find wrong with a packet's tkeep or tuser, whatever its bytes are. */
hgum_error packet_fault(const struct design *design, const struct beats *packet);

/* Whether the generated C decodes these bytes to the hearing's value, if it has one. */
const char *judge_value(const struct hearing *hearing, hgum_wire wire, const struct queue *bytes);

/* The generated C decoder's verdict. */
hgum_error codec_verdict(const struct hearing *hearing, hgum_wire wire, const struct queue *bytes);

/* Whether every beat that came out has the tid that went in. */
const char *judge_id(const struct hearing *hearing);

#endif
