executable('bench_link_socket', 'socket.c', dependencies: runtime_dep)
