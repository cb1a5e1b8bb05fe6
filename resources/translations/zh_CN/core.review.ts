<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>StudentLens</name>
    <message>
      <source>Counting the rules</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Ranking the rules</source>
      <translation type="unfinished" />
    </message>
  </context>
</TS>
