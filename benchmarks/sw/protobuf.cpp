// C++ protobuf and protobuf-c. Each encodes from its own objects, which are built before the timing. Neither
// can read in place, so view is a parse: into a reused object or an arena, whichever proves faster.
#include <numeric>
#include <utility>

#include <google/protobuf/arena.h>

#include "bench.hpp"
#include "peer.pb-c.h"
#include "peer.pb.h"

namespace
{

void build(pb::Tick *root, const tick_message &tick)
{
    root->set_id(tick.id);
    root->set_price(tick.price);
    root->set_size(tick.size);
    root->set_venue(tick.venue);
    root->set_side(tick.side);
    root->set_flags(tick.flags);
}

void build(pb::Bulk *root, const bulk_message &bulk)
{
    root->set_id(bulk.id);
    root->mutable_data()->Add(each(bulk.data).begin(), each(bulk.data).end());
}

void build(pb::Tuples *root, const tuples_message &tuples)
{
    root->set_b(tuples.b);
    for (const auto &row : each(tuples.a)) {
        pb::Row *columns = root->add_a();
        columns->mutable_x()->Reserve(static_cast<int>(row.count));
        columns->mutable_y()->Reserve(static_cast<int>(row.count));
        for (const auto &tuple : each(row)) {
            columns->add_x(tuple.x);
            columns->add_y(tuple.y);
        }
    }
}

void build(pb::Ranking *root, const ranking_message &ranking)
{
    root->set_query(ranking.query);
    root->set_model(ranking.model);
    for (const auto &term : each(ranking.terms))
        root->add_terms(term.data, term.size);
    for (const auto &doc : each(ranking.docs)) {
        pb::Doc *doc_out = root->add_docs();
        doc_out->set_id(doc.id);
        for (const auto &stream : each(doc.streams)) {
            pb::Stream *stream_out = doc_out->add_streams();
            stream_out->set_kind(stream.kind);
            stream_out->mutable_hits()->Reserve(static_cast<int>(stream.hits.count));
            for (const auto &hit : each(stream.hits))
                stream_out->add_hits(packed_hit(hit.pos, hit.term, hit.flags));
        }
    }
}

template <class Numbers> uint64_t total(const Numbers &numbers)
{
    return std::accumulate(numbers.begin(), numbers.end(), uint64_t{0});
}

uint64_t read(const pb::Tick &tick)
{
    return uint64_t{tick.id()} + tick.price() + tick.size() + tick.venue() + tick.side() + tick.flags();
}

uint64_t read(const pb::Bulk &bulk)
{
    return bulk.id() + total(bulk.data());
}

uint64_t read(const pb::Tuples &tuples)
{
    uint64_t sum = tuples.b();
    for (const pb::Row &row : tuples.a())
        sum += total(row.x()) + total(row.y());
    return sum;
}

uint64_t read(const pb::Ranking &ranking)
{
    uint64_t sum = ranking.query() + ranking.model();
    for (const std::string &term : ranking.terms())
        sum += text_sum(term.data(), term.size());
    for (const pb::Doc &doc : ranking.docs()) {
        sum += doc.id();
        for (const pb::Stream &stream : doc.streams()) {
            sum += stream.kind();
            sum += hit_sum(stream.hits().size(), [hits = stream.hits().data()](size_t i) { return hits[i]; });
        }
    }
    return sum;
}

uint64_t read(const Pb__Tick &tick)
{
    return uint64_t{tick.id} + tick.price + tick.size + tick.venue + tick.side + tick.flags;
}

uint64_t read(const Pb__Bulk &bulk)
{
    return bulk.id + total(each(bulk.data, bulk.n_data));
}

uint64_t read(const Pb__Tuples &tuples)
{
    uint64_t sum = tuples.b;
    for (const Pb__Row *row : each(tuples.a, tuples.n_a))
        sum += total(each(row->x, row->n_x)) + total(each(row->y, row->n_y));
    return sum;
}

uint64_t read(const Pb__Ranking &ranking)
{
    uint64_t sum = ranking.query + ranking.model;
    for (const ProtobufCBinaryData &term : each(ranking.terms, ranking.n_terms))
        sum += text_sum(term.data, term.len);
    for (const Pb__Doc *doc : each(ranking.docs, ranking.n_docs)) {
        sum += doc->id;
        for (const Pb__Stream *stream : each(doc->streams, doc->n_streams)) {
            sum += stream->kind;
            sum += hit_sum(stream->n_hits, [hits = stream->hits](size_t i) { return hits[i]; });
        }
    }
    return sum;
}

// Everything but encode, for a `Parser` that has decode() and keeps its result in `decoded`.
template <class Parser> struct ByParsing : Parser {
    static constexpr bool decodes = true;

    bool view(Bytes bytes)
    {
        return this->decode(bytes);
    }

    uint64_t view_read(Bytes bytes)
    {
        return this->decode(bytes) ? decoded_checksum() : 0;
    }

    uint64_t decoded_checksum()
    {
        return read(*this->decoded);
    }
};

template <class Root, bool in_arena> struct Protobuf {
    std::vector<Root *> objects;
    uint8_t *buffer = shared_buffer();
    std::shared_ptr<google::protobuf::Arena> arena = std::make_shared<google::protobuf::Arena>(
        reinterpret_cast<char *>(new_buffer(BUFFER_BYTES)), BUFFER_BYTES);
    std::shared_ptr<Root> reused = std::make_shared<Root>();
    Root *decoded = reused.get();

    Bytes encode(size_t i)
    {
        const size_t size = objects[i]->ByteSizeLong();
        objects[i]->SerializeWithCachedSizesToArray(buffer);
        return {buffer, size};
    }

    bool decode(Bytes bytes)
    {
        if (in_arena) {
            arena->Reset();
            decoded = google::protobuf::Arena::CreateMessage<Root>(arena.get());
        }
        return decoded->ParseFromArray(bytes.data, static_cast<int>(bytes.size));
    }
};

template <class Root> Root *unpack(const ProtobufCMessageDescriptor *descriptor, Bytes bytes, uint8_t *memory)
{
    const auto bump = [](void *context, size_t size) -> void * {
        uint8_t *&next = *static_cast<uint8_t **>(context);
        return std::exchange(next, next + (size + 7) / 8 * 8);
    };
    ProtobufCAllocator allocator{bump, [](void *, void *) {}, &memory};
    return reinterpret_cast<Root *>(
        protobuf_c_message_unpack(descriptor, &allocator, bytes.size, bytes.data));
}

template <class Root> struct ProtobufC {
    const ProtobufCMessageDescriptor *descriptor;
    std::vector<Root *> objects;
    uint8_t *buffer = shared_buffer();
    Root *decoded = nullptr;

    Bytes encode(size_t i)
    {
        const size_t size = protobuf_c_message_get_packed_size(&objects[i]->base);
        protobuf_c_message_pack(&objects[i]->base, buffer);
        return {buffer, size};
    }

    bool decode(Bytes bytes)
    {
        decoded = unpack<Root>(descriptor, bytes, buffer);
        return decoded != nullptr;
    }
};

template <class Root, class CRoot, class Message>
void add(const Workload<Message> &workload, const ProtobufCMessageDescriptor *descriptor)
{
    static google::protobuf::Arena sources;
    std::vector<Root *> objects;
    std::vector<CRoot *> c_objects;
    for (const Message &message : workload.messages) {
        objects.push_back(google::protobuf::Arena::CreateMessage<Root>(&sources));
        build(objects.back(), message);
        const std::string bytes = objects.back()->SerializeAsString();
        c_objects.push_back(unpack<CRoot>(descriptor,
                                          {reinterpret_cast<const uint8_t *>(bytes.data()), bytes.size()},
                                          new_buffer(4 * bytes.size() + 64)));
    }
    add_contender(workload, "protobuf", "-", ByParsing<Protobuf<Root, false>>{{objects}});
    add_contender(workload, "protobuf", "-", ByParsing<Protobuf<Root, true>>{{objects}});
    add_contender(workload, "protobuf-c", "-", ByParsing<ProtobufC<CRoot>>{{descriptor, c_objects}});
}

} // namespace

void add_protobuf(const Workloads &workloads)
{
    add<pb::Tick, Pb__Tick>(workloads.tick, &pb__tick__descriptor);
    add<pb::Bulk, Pb__Bulk>(workloads.bulk, &pb__bulk__descriptor);
    add<pb::Tuples, Pb__Tuples>(workloads.tuples, &pb__tuples__descriptor);
    add<pb::Ranking, Pb__Ranking>(workloads.ranking, &pb__ranking__descriptor);
}
