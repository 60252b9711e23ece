reprise_test(base SOURCES base_test.cpp LIBRARIES reprise_base SANITIZE asan)
