cli_sources += files('depfile.c', 'options.c')
