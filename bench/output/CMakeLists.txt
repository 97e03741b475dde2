slotbench_part(slotbench-output LINK slotbench-analysis)
