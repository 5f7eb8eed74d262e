"""Words that say nothing of what a proposition is about: grammar, and the talk of citing cases."""

from starpage.citations.datasets import words

STOP_WORDS = words("""
    about above accordingly after again against all also although among and another any are around because been before
    being below between both but can cannot could did does doing done down during each either else even ever every
    few for from further furthermore had has have having hence her here hers him his how however indeed instead into
    its itself just least less like likewise made make makes many may might more moreover most much must neither never
    nevertheless nonetheless nor not now off often once one only other others otherwise our ours out over own rather
    same shall she should similarly simply since some such than that the their theirs them themselves then there
    thereby therefore these they this those though through thus too two under unless until upon very was well were what
    whatever when whenever where whereas whether which while who whom whose why will with within without would yet you
    ago already always case cases circuit cited citing clear clearly concluded concluding consistently court courts
    decided decision decisions declared describing discussing emphasized established example explained explaining
    first found held hold holding holds long noted noting observed opinion opinions previously quoting reaffirmed
    recent recently recognized recognizing repeatedly said second see settled stated stating supra supreme third today
    """)
