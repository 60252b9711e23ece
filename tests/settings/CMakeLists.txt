reprise_test(settings SOURCES settings_test.cpp LIBRARIES reprise_settings SANITIZE asan)
