compiler_sources += files('../text/names.c')
shipped_files += files('../text/reserved_c.txt', '../text/reserved_verilog.txt')
