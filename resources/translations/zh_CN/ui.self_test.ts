<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>StudentLens</name>
    <message>
      <source>StudentLens</source>
      <translation>学情镜</translation>
    </message>
    <message>
      <source>Testing</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The self-test expected {what}. Install the program again.</source>
      <translation type="unfinished" />
    </message>
  </context>
</TS>
