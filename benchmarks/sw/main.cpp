// Usage: bench_sw DIR ROUNDS
// Times every contender on the messages in DIR, which holds WORKLOAD.N on prefix. Prints a line for each
// timing: workload, op, contender, wire and nanoseconds a message, with tabs between.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <iterator>

#include "bench.hpp"
#include "calls.hpp"

namespace
{

// Long enough to hide the clock's own cost, and short enough that some samples escape every disturbance.
constexpr double SAMPLE_NS = 200e3;

struct Timing {
    Label label;
    const char *op;
    std::function<void()> pass;
    double best_ns; // of a pass
};

std::vector<Timing> timings;

double thread_ns()
{
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) * 1e9 + static_cast<double>(now.tv_nsec);
}

// Two untimed passes bring the contender's own messages and code back into the caches.
void sample(Timing &timing)
{
    const int passes = 1 + static_cast<int>(SAMPLE_NS / timing.best_ns);
    timing.pass();
    timing.pass();
    const double start = thread_ns();
    for (int i = 0; i < passes; i++)
        timing.pass();
    timing.best_ns = std::min(timing.best_ns, (thread_ns() - start) / passes);
}

template <class Message> Workload<Message> load(const std::string &dir, const char *name)
{
    Workload<Message> workload{name, std::vector<Message>(MESSAGES)};
    std::vector<Bytes> inputs;
    for (size_t i = 0; i < MESSAGES; i++) {
        std::ifstream file(dir + "/" + name + "." + std::to_string(i), std::ios::binary);
        const std::vector<uint8_t> bytes{std::istreambuf_iterator<char>(file), {}};
        const size_t size = Calls<Message>::decode_memory(HGUM_PREFIX, bytes.data(), bytes.size()).size;
        const hgum_result decoded = Calls<Message>::decode(&workload.messages[i], HGUM_PREFIX, bytes.data(),
                                                           bytes.size(), new_buffer(size), size);
        require(decoded.error == HGUM_OK, name);
        inputs.push_back(keep({bytes.data(), bytes.size()}));
    }
    add_timing({name, "memcpy", "-"}, "copy", [inputs, target = shared_buffer()](size_t i) {
        return reinterpret_cast<uintptr_t>(memcpy(target, inputs[i].data, inputs[i].size));
    });
    return workload;
}

} // namespace

void require(bool holds, const char *what)
{
    if (!holds) {
        fprintf(stderr, "bench_sw: %s gave a wrong answer\n", what);
        exit(1);
    }
}

uint8_t *new_buffer(size_t size)
{
    const size_t lines = size / 64 + 1;
    void *buffer = aligned_alloc(64, lines * 64);
    require(buffer != nullptr, "aligned_alloc");
    return static_cast<uint8_t *>(memset(buffer, 0, lines * 64));
}

uint8_t *shared_buffer()
{
    static uint8_t *const buffer = new_buffer(BUFFER_BYTES);
    return buffer;
}

Bytes keep(Bytes bytes)
{
    return {static_cast<const uint8_t *>(memcpy(new_buffer(bytes.size), bytes.data, bytes.size)), bytes.size};
}

void add_pass(const Label &label, const char *op, std::function<void()> pass)
{
    timings.push_back({label, op, std::move(pass), 1e18});
}

uint64_t checksum(const tick_message &tick)
{
    return uint64_t{tick.id} + tick.price + tick.size + tick.venue + tick.side + tick.flags;
}

uint64_t checksum(const bulk_message &bulk)
{
    uint64_t sum = bulk.id;
    for (size_t i = 0; i < bulk.data.count; i++)
        sum += bulk.data.items[i];
    return sum;
}

uint64_t checksum(const tuples_message &tuples)
{
    uint64_t sum = tuples.b;
    for (const auto &row : each(tuples.a))
        for (const auto &tuple : each(row))
            sum += tuple.x + tuple.y;
    return sum;
}

uint64_t checksum(const ranking_message &ranking)
{
    uint64_t sum = ranking.query + ranking.model;
    for (const auto &term : each(ranking.terms))
        sum += text_sum(term.data, term.size);
    for (const auto &doc : each(ranking.docs)) {
        sum += doc.id;
        for (const auto &stream : each(doc.streams)) {
            sum += stream.kind;
            for (const auto &hit : each(stream.hits))
                sum += packed_hit(hit.pos, hit.term, hit.flags);
        }
    }
    return sum;
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("usage: bench_sw DIR ROUNDS\n", stderr);
        return 2;
    }
    const Workloads workloads{load<tick_message>(argv[1], "tick"), load<bulk_message>(argv[1], "bulk"),
                              load<tuples_message>(argv[1], "tuples"),
                              load<ranking_message>(argv[1], "ranking")};
    for (auto add : {add_hgum, add_hgum_streams, add_flatbuffers, add_capnp, add_protobuf})
        add(workloads);

    // The contenders of one figure run next to each other, so that they meet the same conditions.
    std::stable_sort(timings.begin(), timings.end(), [](const Timing &a, const Timing &b) {
        return a.label.workload + a.op < b.label.workload + b.op;
    });
    for (long round = strtol(argv[2], nullptr, 10); round > 0; round--)
        for (Timing &timing : timings)
            sample(timing);
    for (const Timing &t : timings)
        printf("%s\t%s\t%s\t%s\t%.2f\n", t.label.workload.c_str(), t.op, t.label.who.c_str(),
               t.label.wire.c_str(), t.best_ns / MESSAGES);
    return 0;
}
