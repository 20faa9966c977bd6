// What the contenders share: the messages, the checksum, and the way that an operation is put up for timing.
#ifndef BENCHMARKS_SW_BENCH_HPP
#define BENCHMARKS_SW_BENCH_HPP

#include <cstdint>
#include <cstring>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "bulk.h"
#include "ranking.h"
#include "tick.h"
#include "tuples.h"

constexpr size_t MESSAGES = 64;
constexpr size_t BUFFER_BYTES = 1 << 18;

struct Bytes {
    const uint8_t *data;
    size_t size;
};

// Zeroed, aligned to a cache line, and kept to the program's end.
uint8_t *new_buffer(size_t size);
Bytes keep(Bytes bytes);

// BUFFER_BYTES for output. Where a buffer lies in the caches can sway a large copy by a third, so all who can
// share this one.
uint8_t *shared_buffer();

void require(bool holds, const char *what);

template <class Message> struct Workload {
    const char *name;
    std::vector<Message> messages;
};

struct Workloads {
    Workload<tick_message> tick;
    Workload<bulk_message> bulk;
    Workload<tuples_message> tuples;
    Workload<ranking_message> ranking;
};

// The elements of an Array or List, for a range-based loop.
template <class Item> struct Range {
    const Item *first;
    size_t count;
    const Item *begin() const
    {
        return first;
    }
    const Item *end() const
    {
        return first + count;
    }
};

template <class Item> Range<Item> each(const Item *items, size_t count)
{
    return {items, count};
}

template <class Container> auto each(const Container &container)
{
    return each(container.items, container.count);
}

// A message's checksum is the sum of its fields, and so the same in whichever order they are read.
uint64_t checksum(const tick_message &tick);
uint64_t checksum(const bulk_message &bulk);
uint64_t checksum(const tuples_message &tuples);
uint64_t checksum(const ranking_message &ranking);

inline uint64_t text_sum(const void *text, size_t size)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < size; i++)
        sum += static_cast<const uint8_t *>(text)[i];
    return sum;
}

// A Hit counts as this word, so that the peers which carry it packed need not take it apart.
inline uint32_t packed_hit(uint32_t pos, uint32_t term, uint32_t flags)
{
    return pos | term << 16 | flags << 24;
}

// One loop over a stream's few hits for all contenders. A vectorized loop loses more there in its branches
// than it gains, so the empty asm keeps it a plain counted one.
template <class ItemAt> uint64_t hit_sum(size_t count, ItemAt item_at)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += item_at(i);
        asm("" : "+r"(sum), "+r"(i));
    }
    return sum;
}

struct Label {
    std::string workload, who, wire;
};

// `pass` does the operation once for each message.
void add_pass(const Label &label, const char *op, std::function<void()> pass);

// The compiler must produce each answer, and may carry nothing over from one message to the next.
template <class Operation> void add_timing(const Label &label, const char *op, Operation operation)
{
    add_pass(label, op, [operation]() mutable {
        for (size_t i = 0; i < MESSAGES; i++) {
            const uint64_t answer = operation(i);
            asm volatile("" : : "r"(answer) : "memory");
        }
    });
}

// Holds a contender's operations to the checksums, and puts them up for timing. A contender has
//   Bytes encode(size_t i)       sizes and writes message i, into a buffer that it reuses
//   bool view(Bytes)             verifies the input
//   uint64_t view_read(Bytes)    verifies it and gives its checksum
// and, if it `decodes` into objects that do not point into the input,
//   bool decode(Bytes)           verifies it and fills objects that it reuses
//   uint64_t decoded_checksum()
template <class Contender, class Message>
void add_contender(const Workload<Message> &workload, const char *who, const char *wire, Contender made)
{
    const auto contender = std::make_shared<Contender>(std::move(made));
    const Label label{workload.name, who, wire};
    std::vector<Bytes> inputs;
    for (size_t i = 0; i < MESSAGES; i++) {
        const uint64_t expected = checksum(workload.messages[i]);
        const Bytes bytes = keep(contender->encode(i));
        require(contender->view(bytes) && contender->view_read(bytes) == expected, who);
        if constexpr (Contender::decodes)
            require(contender->decode(bytes) && contender->decoded_checksum() == expected, who);
        inputs.push_back(bytes);
    }
    add_timing(label, "encode", [=](size_t i) { return contender->encode(i).size; });
    add_timing(label, "view", [=](size_t i) { return contender->view(inputs[i]); });
    add_timing(label, "view_read", [=](size_t i) { return contender->view_read(inputs[i]); });
    if constexpr (Contender::decodes)
        add_timing(label, "decode", [=](size_t i) { return contender->decode(inputs[i]); });
}

void add_hgum(const Workloads &workloads);
void add_hgum_streams(const Workloads &workloads);
void add_flatbuffers(const Workloads &workloads);
void add_capnp(const Workloads &workloads);
void add_protobuf(const Workloads &workloads);

#endif
