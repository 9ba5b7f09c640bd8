# A project of its own, which needs pairslice to be installed.
cmake_minimum_required(VERSION 3.21)
project(pairslice_examples LANGUAGES C CXX)
find_package(pairslice 0.2 REQUIRED)

add_executable(verify_c verify.c)
target_link_libraries(verify_c PRIVATE pairslice::pairslice)

add_executable(verify_cpp verify.cpp)
target_link_libraries(verify_cpp PRIVATE pairslice::pairslice)

add_executable(table table.c)
target_link_libraries(table PRIVATE pairslice::pairslice)
