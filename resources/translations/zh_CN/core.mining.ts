<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>StudentLens</name>
    <message>
      <source>There is no relation “{name}” to predict. Choose from: {names}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Too many rules.</source>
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
      <source>{count:,} rules</source>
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
