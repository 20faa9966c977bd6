static_library('example-link-host', 'host.c', dependencies: example_dep)
