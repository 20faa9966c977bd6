compiler_sources += files('names.c', 'vhdl.c')
