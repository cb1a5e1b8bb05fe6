<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>StudentLens</name>
    <message>
      <source>A filter can only use relations that are wholly observed, but “{relation}” is being inferred.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Arranging the rules</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Judging how complete the records are</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Layer {number} of {count}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Matching the rules to the records</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Measuring the scores</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The records break the rule “{rule}” in {count:,} {count:place|places}, although it should always hold.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The rule “{rule}” divides by zero.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The rule “{rule}” should always hold but could not be met: other such rules contradict it.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The rules that conclude “{relation}” would suggest more than {limit:,} facts. Add conditions that narrow them.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The solver did not converge in {steps:,} steps, so the scores are approximate. Very unequal weights are the usual cause.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>These rules apply in more than {limit:,} ways, too many to solve together. Add conditions that narrow them.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Weighing the rules against each other</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>one value of {relation}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{atom} is both observed and a target ({count:,} such {count:atom|atoms} in all). Remove it from one of the two files.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{layer}, using its own first results</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{place}, row {row}: a subject, a relation and an object are needed.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{place}, row {row}: an earlier row gives this fact another truth. Keep one.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{place}, row {row}: the truth “{text}” should be a number from 0 to 1.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>“{file}” lists no targets. Choose another file.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>“{relation}” cannot be inferred, because neither the records nor the rules have a relation of that name. Check its spelling.</source>
      <translation type="unfinished" />
    </message>
  </context>
</TS>
