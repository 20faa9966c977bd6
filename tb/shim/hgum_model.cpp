// Gives the harness its C view of a Verilated design.
#include "hgum_verilated.h"

#include <cerrno>

#include "hgum_model.h"

// All of Verilator's output, as one unit, with MODEL_INPUTS and MODEL_TRACES.
#include "model_parts.h"

// Verilator's own report of a failed write names no file.
class trace_file : public VerilatedVcdFile
{
    std::string path;

  public:
    bool open(const std::string &name) override
    {
        path = name;
        return VerilatedVcdFile::open(name);
    }

    ssize_t write(const char *bytes, ssize_t size) override
    {
        const ssize_t written = VerilatedVcdFile::write(bytes, size);

        if (written < 0 && errno != EAGAIN && errno != EINTR) {
            std::fprintf(stderr, "%s: cannot write: %s\n", path.c_str(), std::strerror(errno));
            std::exit(EXIT_FAILURE);
        }
        return written;
    }
};

struct model {
    VerilatedContext context;
    std::unique_ptr<Vmodel> top;
    trace_file file;
    VerilatedVcdC trace{&file};
    std::vector<std::string> scopes;
};

namespace
{

// Verilator puts the model's name and a dot before every scope's.
const char *const model_name = "model";

// In nanoseconds: the waveform shows a 100 MHz clock.
const double half_cycle = 5;

void start_trace(model *m, const char *path)
{
#if MODEL_TRACES
    m->top->trace(&m->trace, 99);
#endif
    m->trace.open(path);
}

model *create(uint32_t seed, const char *trace)
{
    auto *m = new model;

    Verilated::threadContextp(&m->context);
    m->context.threads(1);
    m->context.randReset(2);
    m->context.randSeed(static_cast<int>(seed >> 1U | 1U));
    m->context.fatalOnError(false);
    m->context.traceEverOn(trace != nullptr);
    m->context.commandArgs(0, static_cast<const char **>(nullptr));
    m->top = std::make_unique<Vmodel>(&m->context, model_name);
#define CLEAR(input) std::memset(&m->top->input, 0, sizeof m->top->input);
    MODEL_INPUTS(CLEAR)
#undef CLEAR
    for (const auto &scope : *m->context.scopeNameMap())
        m->scopes.emplace_back(scope.first + std::strlen(model_name) + 1);
    if (trace != nullptr)
        start_trace(m, trace);
    return m;
}

void destroy(model *m)
{
    m->top->final();
    m->trace.close();
    delete m;
}

bool eval(model *m)
{
    static const auto step = static_cast<uint64_t>(
        std::max(1.0, std::round(half_cycle * std::pow(10.0, -9 - m->context.timeprecision()))));

    m->top->eval();
    if (m->trace.isOpen())
        m->trace.dump(m->context.time());
    m->context.timeInc(step);
    return !m->context.gotFinish();
}

const char *scope(const model *m, size_t index)
{
    return index < m->scopes.size() ? m->scopes[index].c_str() : nullptr;
}

pin find_pin(const model *m, const char *scope_name, const char *name)
{
    const VerilatedScope *found = m->context.scopeFind((std::string(model_name) + "." + scope_name).c_str());
    const VerilatedVar *var = found != nullptr ? found->varFind(name) : nullptr;

    if (var == nullptr)
        return {nullptr, 0};
    return {static_cast<uint8_t *>(var->datap()), static_cast<unsigned>(var->packed().elements())};
}

} // namespace

extern "C" __attribute__((visibility("default")))
const model_calls hgum_model_calls = {create, destroy, eval, scope, find_pin};
