// FlatBuffers: one reused builder, vectors of native structs copied whole, and its object API for decode.
#include "bench.hpp"
#include "peer_generated.h"

namespace
{

using flatbuffers::FlatBufferBuilder;
using flatbuffers::Offset;

static_assert(sizeof(fb::TickFields) == sizeof(tick_Tick) && sizeof(fb::Tuple) == sizeof(tuples_Tuple) &&
                  sizeof(fb::Hit) == sizeof(ranking_Hit),
              "the plain structs serve as FlatBuffers' own");

// Room for the offsets of one vector of tables.
template <class T> struct Offsets {
    Offset<T> *items;
    size_t count = 0;

    explicit Offsets(uint8_t *room) : items(reinterpret_cast<Offset<T> *>(room))
    {
    }
    void add(Offset<T> offset)
    {
        items[count++] = offset;
    }
};

struct Builder : FlatBufferBuilder {
    uint8_t *outer = new_buffer(BUFFER_BYTES), *inner = new_buffer(BUFFER_BYTES);

    Builder() : FlatBufferBuilder(BUFFER_BYTES)
    {
    }
    template <class T> auto vector(const Offsets<T> &offsets)
    {
        return CreateVector(offsets.items, offsets.count);
    }
};

auto build(Builder &b, const tick_message &tick)
{
    return fb::CreateTick(b, reinterpret_cast<const fb::TickFields *>(&tick));
}

auto build(Builder &b, const bulk_message &bulk)
{
    return fb::CreateBulk(b, bulk.id, b.CreateVector(bulk.data.items, bulk.data.count));
}

auto build(Builder &b, const tuples_message &tuples)
{
    Offsets<fb::Row> rows(b.outer);
    for (const auto &row : each(tuples.a))
        rows.add(fb::CreateRow(
            b, b.CreateVectorOfStructs(reinterpret_cast<const fb::Tuple *>(row.items), row.count)));
    return fb::CreateTuples(b, b.vector(rows), tuples.b);
}

auto build(Builder &b, const ranking_message &ranking)
{
    Offsets<flatbuffers::String> terms(b.outer);
    for (const auto &term : each(ranking.terms))
        terms.add(b.CreateString(term.data, term.size));
    const auto term_vector = b.vector(terms);
    Offsets<fb::Doc> docs(b.outer);
    for (const auto &doc : each(ranking.docs)) {
        Offsets<fb::Stream> streams(b.inner);
        for (const auto &stream : each(doc.streams)) {
            const auto *hits = reinterpret_cast<const fb::Hit *>(stream.hits.items);
            streams.add(fb::CreateStream(b, stream.kind, b.CreateVectorOfStructs(hits, stream.hits.count)));
        }
        docs.add(fb::CreateDoc(b, doc.id, b.vector(streams)));
    }
    return fb::CreateRanking(b, ranking.query, ranking.model, term_vector, b.vector(docs));
}

uint64_t read(const fb::Tick &root)
{
    const fb::TickFields &tick = *root.fields();
    return uint64_t{tick.id()} + tick.price() + tick.size() + tick.venue() + tick.side() + tick.flags();
}

uint64_t read(const fb::Bulk &bulk)
{
    uint64_t sum = bulk.id();
    for (const uint32_t word : *bulk.data())
        sum += word;
    return sum;
}

uint64_t read(const fb::Tuples &tuples)
{
    uint64_t sum = tuples.b();
    for (const fb::Row *row : *tuples.a())
        for (const fb::Tuple *tuple : *row->tuples())
            sum += tuple->x() + tuple->y();
    return sum;
}

uint64_t read(const fb::Ranking &ranking)
{
    uint64_t sum = ranking.query() + ranking.model();
    for (const flatbuffers::String *term : *ranking.terms())
        sum += text_sum(term->data(), term->size());
    for (const fb::Doc *doc : *ranking.docs()) {
        sum += doc->id();
        for (const fb::Stream *stream : *doc->streams()) {
            sum += stream->kind();
            const auto *hits = reinterpret_cast<const fb::Hit *>(stream->hits()->Data());
            sum += hit_sum(stream->hits()->size(), [&](size_t i) {
                return packed_hit(hits[i].pos(), hits[i].term(), hits[i].flags());
            });
        }
    }
    return sum;
}

template <class Root, class Message> struct FlatBuffers {
    static constexpr bool decodes = true;

    const Message *messages;
    Builder builder{};
    typename Root::NativeTableType decoded{};

    Bytes encode(size_t i)
    {
        builder.Clear();
        builder.Finish(build(builder, messages[i]));
        return {builder.GetBufferPointer(), builder.GetSize()};
    }

    bool view(Bytes bytes)
    {
        return flatbuffers::Verifier(bytes.data, bytes.size).VerifyBuffer<Root>(nullptr);
    }

    uint64_t view_read(Bytes bytes)
    {
        return view(bytes) ? read(*flatbuffers::GetRoot<Root>(bytes.data)) : 0;
    }

    bool decode(Bytes bytes)
    {
        if (!view(bytes))
            return false;
        flatbuffers::GetRoot<Root>(bytes.data)->UnPackTo(&decoded);
        return true;
    }

    uint64_t decoded_checksum()
    {
        builder.Clear();
        builder.Finish(Root::Pack(builder, &decoded));
        return view_read({builder.GetBufferPointer(), builder.GetSize()});
    }
};

template <class Root, class Message> void add(const Workload<Message> &workload)
{
    add_contender(workload, "FlatBuffers", "-", FlatBuffers<Root, Message>{workload.messages.data()});
}

} // namespace

void add_flatbuffers(const Workloads &workloads)
{
    add<fb::Tick>(workloads.tick);
    add<fb::Bulk>(workloads.bulk);
    add<fb::Tuples>(workloads.tuples);
    add<fb::Ranking>(workloads.ranking);
}
