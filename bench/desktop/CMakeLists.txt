reprise_benchmark(fast SOURCES fast_bench.cpp NEEDS sample_game)
