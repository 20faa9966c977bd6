compiler_sources += files('advice.c', 'costs.c', 'ser_costs.c', 'describe.c', 'print.c', 'table.c', 'whole.c')
