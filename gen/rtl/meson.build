compiler_sources += files('engines.c', 'package.c', 'rom_text.c', 'tokens.c', 'verilog.c')
