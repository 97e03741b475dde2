slotbench_part(slotbench-generators FOLDERS . emit families motif random
               LINK slotbench-support)
