<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>StudentLens</name>
    <message>
      <source>Writing {sheet}: row {row:,}</source>
      <translation>正在写入“{sheet}”第 {row:,} 行</translation>
    </message>
  </context>
</TS>
