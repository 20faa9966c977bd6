compiler_sources += files('declarations.c', 'des_parameters.c', 'engines.c', 'file_lists.c', 'package.c', 'rom_text.c', 'ser_numbers.c', 'tokens.c', 'verilog.c')
