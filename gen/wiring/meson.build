compiler_sources += files('board.c', 'header.c', 'signals.c', 'wiring.c')
