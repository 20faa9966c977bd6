/* A build tool: `shipped_pack FILE...` prints the table of shipped.h as C. */
#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *bare_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static bool pack(const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    printf("    {\"%s\",\n     \"", bare_name(path));
    for (int c = getc(file); c != EOF; c = getc(file)) {
        if (c == '\n')
            fputs("\\n\"\n     \"", stdout);
        else if (isprint(c) && !strchr("\"\\?", c))
            putchar(c);
        else
            printf("\\%03o", (unsigned)c);
    }
    puts("\"},");
    bool read = !ferror(file);
    return fclose(file) == 0 && read;
}

int main(int argc, char **argv)
{
    puts("#include \"gen/text/shipped.h\"\n");
    puts("#pragma GCC diagnostic ignored \"-Woverlength-strings\"\n");
    puts("const struct shipped_file shipped_files[] = {");
    for (int i = 1; i < argc; i++) {
        for (int j = 1; j < i; j++) {
            if (strcmp(bare_name(argv[i]), bare_name(argv[j])) == 0) {
                fprintf(stderr, "%s and %s have the same bare name\n", argv[j], argv[i]);
                return EXIT_FAILURE;
            }
        }
        if (!pack(argv[i])) {
            perror(argv[i]);
            return EXIT_FAILURE;
        }
    }
    puts("    {0, 0},\n};");
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
