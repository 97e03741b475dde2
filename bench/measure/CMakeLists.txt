slotbench_part(slotbench-measure LINK slotbench-plan)
