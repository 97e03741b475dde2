slotbench_part(SlotbenchPromote USES_MLIR FOLDERS ssa promote variants)
