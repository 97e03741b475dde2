slotbench_part(slotbench-ir USES_MLIR LINK slotbench-plan SlotbenchPromote)
