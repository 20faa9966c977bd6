// Cap'n Proto: builds in one reused segment, with lists of numbers copied whole. It checks pointers as it
// follows them, so view_read needs no pass of its own, and view is the traversal of totalSize(). It has no
// decode.
#include <capnp/any.h>
#include <capnp/message.h>

#include "bench.hpp"
#include "peer.capnp.h"

namespace
{

template <class List> void fill(List list, const void *items, size_t size)
{
    const auto raw = capnp::AnyList::Reader(list.asReader()).getRawBytes();
    if (size != 0)
        memcpy(const_cast<kj::byte *>(raw.begin()), items, size);
}

// The words of a checked list, with no stride to multiply by.
Range<uint32_t> words(capnp::List<uint32_t>::Reader list)
{
    const auto raw = capnp::AnyList::Reader(list).getRawBytes();
    return each(reinterpret_cast<const uint32_t *>(raw.begin()), raw.size() / sizeof(uint32_t));
}

void build(cp::Tick::Builder root, const tick_message &tick)
{
    root.setId(tick.id);
    root.setPrice(tick.price);
    root.setSize(tick.size);
    root.setVenue(tick.venue);
    root.setSide(tick.side);
    root.setFlags(tick.flags);
}

void build(cp::Bulk::Builder root, const bulk_message &bulk)
{
    root.setId(bulk.id);
    fill(root.initData(bulk.data.count), bulk.data.items, bulk.data.count * sizeof(uint32_t));
}

void build(cp::Tuples::Builder root, const tuples_message &tuples)
{
    root.setB(tuples.b);
    auto rows = root.initA(tuples.a.count);
    unsigned r = 0;
    for (const auto &row : each(tuples.a))
        fill(rows.init(r++, row.count), row.items, row.count * sizeof(tuples_Tuple));
}

void build(cp::Ranking::Builder root, const ranking_message &ranking)
{
    root.setQuery(ranking.query);
    root.setModel(ranking.model);
    auto terms = root.initTerms(ranking.terms.count);
    for (unsigned t = 0; t < ranking.terms.count; t++)
        terms.set(t, capnp::Text::Reader(ranking.terms.items[t].data, ranking.terms.items[t].size));
    const ranking_Doc *doc = ranking.docs.items;
    for (auto doc_out : root.initDocs(ranking.docs.count)) {
        doc_out.setId(doc->id);
        const ranking_Stream *stream = doc->streams.items;
        for (auto stream_out : doc_out.initStreams(doc->streams.count)) {
            stream_out.setKind(stream->kind);
            fill(stream_out.initHits(stream->hits.count), stream->hits.items,
                 stream->hits.count * sizeof(ranking_Hit));
            stream++;
        }
        doc++;
    }
}

uint64_t read(cp::Tick::Reader tick)
{
    return uint64_t{tick.getId()} + tick.getPrice() + tick.getSize() + tick.getVenue() + tick.getSide() +
           tick.getFlags();
}

uint64_t read(cp::Bulk::Reader bulk)
{
    uint64_t sum = bulk.getId();
    for (const uint32_t word : words(bulk.getData()))
        sum += word;
    return sum;
}

uint64_t read(cp::Tuples::Reader tuples)
{
    uint64_t sum = tuples.getB();
    for (const auto row : tuples.getA())
        for (const auto tuple : row)
            sum += tuple.getX() + tuple.getY();
    return sum;
}

uint64_t read(cp::Ranking::Reader ranking)
{
    uint64_t sum = ranking.getQuery() + ranking.getModel();
    for (const auto term : ranking.getTerms())
        sum += text_sum(term.begin(), term.size());
    for (const auto doc : ranking.getDocs()) {
        sum += doc.getId();
        for (const auto stream : doc.getStreams()) {
            sum += stream.getKind();
            const Range<uint32_t> hits = words(stream.getHits());
            sum += hit_sum(hits.count, [&](size_t i) { return hits.first[i]; });
        }
    }
    return sum;
}

template <class Root, class Message> struct Capnp {
    static constexpr bool decodes = false;

    const Message *messages;
    uint8_t *segment = new_buffer(BUFFER_BYTES);
    size_t used = 0;

    // A builder needs zeroed memory.
    Bytes encode(size_t i)
    {
        memset(segment, 0, used);
        capnp::FlatMessageBuilder builder(
            {reinterpret_cast<capnp::word *>(segment), BUFFER_BYTES / sizeof(capnp::word)});
        build(builder.initRoot<Root>(), messages[i]);
        used = builder.getSegmentsForOutput()[0].asBytes().size();
        return {segment, used};
    }

    template <class Use> static uint64_t with_root(Bytes bytes, Use use)
    {
        const kj::ArrayPtr<const capnp::word> only(reinterpret_cast<const capnp::word *>(bytes.data),
                                                   bytes.size / sizeof(capnp::word));
        capnp::SegmentArrayMessageReader reader({&only, 1});
        return use(reader.getRoot<Root>());
    }

    bool view(Bytes bytes)
    {
        return with_root(bytes, [](auto root) { return root.totalSize().wordCount; }) != 0;
    }

    uint64_t view_read(Bytes bytes)
    {
        return with_root(bytes, [](auto root) { return read(root); });
    }
};

template <class Root, class Message> void add(const Workload<Message> &workload)
{
    add_contender(workload, "Cap'n Proto", "-", Capnp<Root, Message>{workload.messages.data()});
}

} // namespace

void add_capnp(const Workloads &workloads)
{
    add<cp::Tick>(workloads.tick);
    add<cp::Bulk>(workloads.bulk);
    add<cp::Tuples>(workloads.tuples);
    add<cp::Ranking>(workloads.ranking);
}
