#include "tb/serve/twin.h"

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* How far it runs ahead: little for a short turn, and with few exchanges for a long one. */
#define LEAST_STRIDE 256
#define MOST_STRIDE 8192

/* The twin is sent a cycle to run to. It answers with a record for each reply, followed by its bytes, and
 * then with one that is no reply. */
struct record {
    uint64_t cycle;
    bool is_reply;
    struct packet packet;
};

struct recorder {
    const struct kernel *kernel;
    FILE *out;
};

static void record_reply(void *host, const struct packet *packet)
{
    const struct recorder *recorder = host;
    const struct record record = {recorder->kernel->bench.cycle, true, *packet};

    fwrite(&record, sizeof record, 1, recorder->out);
    if (packet->bytes.size != 0)
        fwrite(packet->bytes.data, 1, packet->bytes.size, recorder->out);
}

/* The twin must print nothing, touch neither the waveform nor the kernel's files, and hold no socket open. */
static bool cut_off_from_files(int spared)
{
    const int nowhere = open("/dev/null", O_RDWR);
    DIR *open_files = opendir("/dev/fd");

    if (nowhere < 0 || open_files == NULL)
        return false;
    for (const struct dirent *entry; (entry = readdir(open_files)) != NULL;) {
        const int fd = (int)strtol(entry->d_name, NULL, 10);

        if (fd != spared && fd != dirfd(open_files))
            dup2(nowhere, fd);
    }
    closedir(open_files);
    return setrlimit(RLIMIT_NOFILE, &(struct rlimit){0, 0}) == 0;
}

static _Noreturn void live_as_twin(struct kernel *kernel, int channel)
{
    struct recorder recorder = {kernel, fdopen(channel, "w")};
    struct record end = {0};
    enum kernel_state state = KERNEL_BUSY;

    if (recorder.out == NULL || !cut_off_from_files(channel))
        _exit(EXIT_FAILURE);
    kernel->receive = record_reply;
    kernel->host = &recorder;
    kernel->plan.patience = UINT64_MAX / KERNEL_LONG_WAIT;
    while (recv(channel, &end.cycle, sizeof end.cycle, MSG_WAITALL) == sizeof end.cycle) {
        while (kernel->bench.cycle < end.cycle && state != KERNEL_FAILED)
            state = kernel_cycle(kernel);
        fwrite(&end, sizeof end, 1, recorder.out);
        fflush(recorder.out);
    }
    _exit(EXIT_SUCCESS);
}

/* There is always one order that has not been collected. */
static void order_run(const struct twin *twin, uint64_t from)
{
    const uint64_t age = from - twin->born;
    const uint64_t until = from + (age < LEAST_STRIDE ? LEAST_STRIDE : age > MOST_STRIDE ? MOST_STRIDE : age);

    send(fileno(twin->channel), &until, sizeof until, MSG_NOSIGNAL);
}

static bool collect_run(struct twin *twin)
{
    struct record record;

    while (fread(&record, sizeof record, 1, twin->channel) == 1) {
        if (!record.is_reply) {
            twin->known = record.cycle;
            return true;
        }
        uint8_t *bytes = allocated(malloc(record.packet.bytes.size + 1));

        record.packet.bytes.data = bytes;
        queue_add(&twin->replies, &record, 1);
        if (fread(bytes, 1, record.packet.bytes.size, twin->channel) != record.packet.bytes.size)
            break;
    }
    return false;
}

bool twin_start(struct twin *twin, struct kernel *kernel)
{
    int ends[2];

    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        return false;
    const pid_t process = fork();
    if (process == 0)
        live_as_twin(kernel, ends[1]);
    close(ends[1]);
    if (process < 0) {
        close(ends[0]);
        return false;
    }
    *twin = (struct twin){process, allocated(fdopen(ends[0], "r")), kernel->bench.cycle, kernel->bench.cycle,
                          .replies = {.item_size = sizeof(struct record)}};
    order_run(twin, twin->born);
    return true;
}

static struct record *reply_at(const struct twin *twin, size_t index)
{
    return queue_at(&twin->replies, index);
}

static void cross_off(struct twin *twin, size_t index)
{
    free(reply_at(twin, index)->packet.bytes.data);
    memmove(reply_at(twin, 1), reply_at(twin, 0), index * sizeof(struct record));
    queue_drop(&twin->replies, 1);
}

void twin_stop(struct twin *twin)
{
    if (twin->process == 0)
        return;
    kill(twin->process, SIGKILL);
    waitpid(twin->process, NULL, 0);
    fclose(twin->channel);
    while (twin->replies.count != 0)
        cross_off(twin, 0);
    queue_free(&twin->replies);
}

static void run_to(struct twin *twin, uint64_t cycle)
{
    while (twin->known < cycle && collect_run(twin))
        order_run(twin, twin->known);
}

/* Most turns end before this has anything to wait for. */
void twin_follow(struct twin *twin, uint64_t cycle)
{
    if (twin->process != 0 && cycle > MOST_STRIDE)
        run_to(twin, cycle - MOST_STRIDE);
}

static bool same_packet(const struct packet *a, const struct packet *b)
{
    return a->bad == b->bad && memcmp(a->id, b->id, sizeof a->id) == 0 && bytes_equal(a->bytes, b->bytes);
}

enum twin_answer twin_ask(struct twin *twin, uint64_t cycle, const struct packet *reply)
{
    if (twin->process == 0)
        return TWIN_SILENT;
    run_to(twin, cycle);
    if (twin->known < cycle)
        return TWIN_DIFFERS;
    for (size_t i = 0; i < twin->replies.count; i++) {
        if (same_packet(&reply_at(twin, i)->packet, reply)) {
            cross_off(twin, i);
            return TWIN_AGREES;
        }
    }
    return twin->replies.count != 0 && reply_at(twin, 0)->cycle <= cycle ? TWIN_DIFFERS : TWIN_SILENT;
}
