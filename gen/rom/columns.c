#include "gen/rom/columns.h"

#include "gen/rom/ser_entry.h"
#include "hgum_rom.h"

#define READER(function, entry_type, name)                                                                   \
    static uint32_t function(const void *entries, size_t addr)                                               \
    {                                                                                                        \
        return ((const entry_type *)entries)[addr].name;                                                     \
    }
#define DES_READER(name, type, bits) READER(read_des_##name, hgum_entry, name)
#define SER_READER(name, type, bits) READER(read_ser_##name, struct ser_entry, name)
HGUM_ROM_COLUMNS(DES_READER)
SER_COLUMNS(SER_READER)

#define DES_COLUMN(name, type, bits) {#name, bits, read_des_##name},
#define SER_COLUMN(name, type, bits) {#name, bits, read_ser_##name},
static const struct rom_column des_columns[] = {HGUM_ROM_COLUMNS(DES_COLUMN)};
static const struct rom_column ser_columns[] = {SER_COLUMNS(SER_COLUMN)};

const struct rom_format des_format = {"hgum_des_entry_t", sizeof(hgum_entry), des_columns,
                                      sizeof des_columns / sizeof *des_columns};
const struct rom_format ser_format = {"hgum_ser_entry_t", sizeof(struct ser_entry), ser_columns,
                                      sizeof ser_columns / sizeof *ser_columns};
