cmake_minimum_required(VERSION 3.20)
project(user C)

find_package(hgum 0.1 REQUIRED)
hgum_generate(order SCHEMA order.json OPTIONS --bus-bytes 64)

add_executable(user main.c)
target_link_libraries(user PRIVATE order)

add_executable(runtime runtime.c)
target_link_libraries(runtime PRIVATE hgum::runtime)
