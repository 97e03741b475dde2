find_package(benchmark REQUIRED)
slotbench_program(slotbench-worker USES_MLIR LINK slotbench-ir)
# Google Benchmark is linked to the program and not to its object files. It defines a
# macro that would keep those files from using the precompiled header.
target_link_libraries(slotbench-worker PRIVATE benchmark::benchmark)

# The same program with a malloc that counts, so that timed runs pay nothing.
slotbench_program(slotbench-heap-worker FOLDERS heap)
target_link_libraries(slotbench-heap-worker
  PRIVATE slotbench-worker-objects benchmark::benchmark)
