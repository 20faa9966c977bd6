compiler_sources += files('board.c', 'depfile.c', 'header.c', 'signals.c', 'wiring.c')
