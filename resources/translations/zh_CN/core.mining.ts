<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>StudentLens</name>
    <message>
      <source>Indexing the facts</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Lower the maximum length (maxLen) to {length}, raise the minimum coverage (minHC) above {coverage:g}, or predict fewer relations.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No rule explained enough: the best covers {best:.1%} of its relation's facts, and the minimum coverage (minHC) is {minimum:g}. Lower it to {enough:g} or less.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No rule was found, because there are no facts to learn from.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No rule was found: the relations to predict have too little in common with the others. Add records about the same students, or predict other relations.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No rule was found: what could be predicted has fewer facts than the minimum number of examples (minInitialSup), which is {minimum:,}. Lower it to {enough:,}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No rule was found: within this length, no relation follows from the others. Allow particular values (constants), raise the maximum length (maxLen) above {length}, or add records about the same students.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No rule was reliable enough: the best holds in {best:.1%} of cases, and the minimum reliability (minConf) is {minimum:g}. Lower it to {enough:g} or less.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Preparing the search, which takes longer the first time</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Raise the minimum coverage (minHC) above {coverage:g} or the minimum reliability (minConf) above {reliability:g}, or predict fewer relations.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Raise the minimum coverage (minHC) above {coverage:g} or the minimum reliability (minConf) above {reliability:g}, predict fewer relations, or switch off particular values (constants).</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Sorting {count:,} {count:rule|rules}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>There is no relation “{name}” to predict. Choose from: {names}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>These settings leave more than {limit:,} partial rules to try, which would use up the memory. {advice}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>These settings would give more than {limit:,} rules. {advice}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Trying rules with {conditions} {conditions:condition|conditions}: {count:,} found</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>maxLen is {value}, but must be 2, 3, 4 or 5.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>minInitialSup is {value}, but cannot be negative.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{relations:,} relations over {entities:,} students, things and values are too many to mine. Leave out the columns or files that you do not need.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{setting} is {value}, but must lie between 0 and 1. For 10%, write 0.1.</source>
      <translation type="unfinished" />
    </message>
  </context>
</TS>
