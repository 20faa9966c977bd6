/* Sends the model's requests to the kernel at an address, and compares each reply with the model's. With
 * --model it is the model alone, for `hgum verify`. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "model.h"
#include "reply_link.h"
#include "request_link.h"

#define ROUNDS 100
#define MAX_MESSAGE ((size_t)16 << 20)
#define TIMEOUT_MS 60000

static void check(hgum_error error, const char *what)
{
    if (error != HGUM_OK) {
        fprintf(stderr, "host: %s: %s\n", what, hgum_error_text(error));
        exit(EXIT_FAILURE);
    }
}

static void print_hex_line(FILE *out, const uint8_t *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        fprintf(out, "%02x", bytes[i]);
    fputc('\n', out);
    fflush(out);
}

/* False at the end of standard input. */
static bool read_hex_line(uint8_t *bytes, size_t *size)
{
    char digits[3] = {0};

    for (*size = 0; *size < MAX_MESSAGE && scanf("%2[0-9a-f]", digits) == 1; ++*size)
        bytes[*size] = (uint8_t)strtoul(digits, NULL, 16);
    return getchar() == '\n';
}

static void connect_to(hgum_link *link, const char *address)
{
    static uint8_t memory[HGUM_LINK_MEMORY(MAX_MESSAGE)];
    hgum_link_config config = {.max_message = MAX_MESSAGE, .memory = memory, .memory_bytes = sizeof memory};

    request_link_sends(&config);
    reply_link_receives(&config);
    check(hgum_link_connect(link, &config, address, TIMEOUT_MS), address);
}

/* The reply's Arrays, Lists and strings are good until the next call. */
static void ask(hgum_link *link, const request_message *request, reply_message *reply, FILE *log)
{
    static uint8_t bytes[MAX_MESSAGE];
    static uint8_t memory[4 * MAX_MESSAGE];
    const hgum_result encoded = request_encode(request, HGUM_PREFIX, bytes, sizeof bytes);
    hgum_message got;

    check(encoded.error, "encoding a request");
    if (log)
        print_hex_line(log, bytes, encoded.size);
    check(hgum_link_send(link, 0, bytes, encoded.size, TIMEOUT_MS), "sending a request");
    check(hgum_link_receive(link, &got, TIMEOUT_MS), "receiving a reply");
    check(reply_decode(reply, REPLY_LINK_KERNEL_WIRE, got.bytes, got.size, memory, sizeof memory).error,
          "decoding a reply");
}

static size_t encode(const reply_message *reply, uint8_t *bytes)
{
    const hgum_result encoded = reply_encode(reply, HGUM_PREFIX, bytes, MAX_MESSAGE);

    check(encoded.error, "encoding a reply");
    return encoded.size;
}

static void save(const char *path, const uint8_t *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");

    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0)
        perror(path);
}

/* Two messages are equal if their bytes are. */
static void compare(unsigned round, const reply_message *got, const reply_message *expected)
{
    static uint8_t got_bytes[MAX_MESSAGE];
    static uint8_t expected_bytes[MAX_MESSAGE];
    const size_t got_size = encode(got, got_bytes);
    const size_t expected_size = encode(expected, expected_bytes);

    if (got_size != expected_size || memcmp(got_bytes, expected_bytes, got_size) != 0) {
        fprintf(stderr, "host: in round %u the kernel's reply differs from the model's\n", round);
        save("kernel.bin", got_bytes, got_size);
        save("model.bin", expected_bytes, expected_size);
        if (system("${HGUM:-hgum} diff reply.json model.bin kernel.bin >&2") != 0) /* NOLINT(cert-env33-c) */
            fputs("host: they are in model.bin and kernel.bin, for hgum diff and hgum decode\n", stderr);
        exit(EXIT_FAILURE);
    }
}

/* Reads a request from each line of hex, and prints the model's reply likewise. */
static void run_model(void)
{
    static uint8_t bytes[MAX_MESSAGE];
    static uint8_t reply_bytes[MAX_MESSAGE];
    static uint8_t memory[4 * MAX_MESSAGE];
    static request_message request;
    static reply_message reply;
    size_t size;

    while (read_hex_line(bytes, &size)) {
        check(request_decode(&request, HGUM_PREFIX, bytes, size, memory, sizeof memory).error,
              "decoding a request");
        memset(&reply, 0, sizeof reply);
        model_reply(&request, &reply);
        print_hex_line(stdout, reply_bytes, encode(&reply, reply_bytes));
    }
}

/* `log` takes each request as a line of hex, and may be NULL. */
static void run_rounds(const char *address, FILE *log)
{
    static hgum_link link;
    static request_message request;
    static reply_message got;
    static reply_message expected;

    connect_to(&link, address);
    for (unsigned round = 0; round < ROUNDS; round++) {
        memset(&request, 0, sizeof request);
        memset(&expected, 0, sizeof expected);
        model_request(round, &request);
        model_reply(&request, &expected);
        ask(&link, &request, &got, log);
        compare(round, &got, &expected);
    }
    check(hgum_link_close(&link, TIMEOUT_MS), "closing the link");
    printf("host: all %d replies match the model\n", ROUNDS);
}

int main(int argc, char **argv)
{
    FILE *log = NULL;

    if (argc != 2 && argc != 3) {
        fputs("usage: host unix:PATH | tcp:[HOST:]PORT | dev:PATH [FILE_FOR_THE_REQUESTS]\n"
              "       host --model\n",
              stderr);
        return 2;
    }
    if (argc == 3 && !(log = fopen(argv[2], "w"))) {
        perror(argv[2]);
        return EXIT_FAILURE;
    }
    if (strcmp(argv[1], "--model") == 0)
        run_model();
    else
        run_rounds(argv[1], log);
    return log && fclose(log) != 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}
