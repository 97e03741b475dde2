slotbench_part(SlotbenchSSA FOLDERS ssa)
slotbench_part(SlotbenchPromote USES_MLIR LINK SlotbenchSSA
               FOLDERS memory dialects dialects/llvm fused baselines variants)

if(SLOTBENCH_BUILD_HARNESS)
  slotbench_part(SlotbenchPlugin USES_MLIR KIND MODULE FOLDERS plugin
                 LINK SlotbenchPromote)
  set_target_properties(SlotbenchPlugin PROPERTIES PREFIX "")
endif()
