cli_sources += files('host.c', 'listen.c', 'network.c')
