compiler_sources += files('link.c')
