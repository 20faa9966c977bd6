compiler_sources += files('advice.c', 'costs.c', 'ser_costs.c', 'describe.c', 'print.c', 'table.c', 'token_list.c', 'whole.c')
