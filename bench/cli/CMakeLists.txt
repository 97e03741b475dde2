# The program links no MLIR, so that it starts fast.
slotbench_program(slotbench LINK
  slotbench-check
  slotbench-generators
  slotbench-support
  slotbench-measure
  slotbench-output
  slotbench-scale
  slotbench-search
  slotbench-ab
)
