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
      <translation>正在自检</translation>
    </message>
  </context>
</TS>
