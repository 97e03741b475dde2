slotbench_part(slotbench-generators FOLDERS . emit families random
               LINK slotbench-support)
