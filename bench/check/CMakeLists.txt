slotbench_part(slotbench-check LINK slotbench-measure slotbench-output)
slotbench_part(slotbench-interpreter FOLDERS interpreter)
slotbench_program(slotbench-oracle USES_MLIR FOLDERS oracle
                  LINK slotbench-check slotbench-interpreter slotbench-ir
                       MLIRExecutionEngine)
