slotbench_part(slotbench-scale LINK slotbench-measure slotbench-output)
