<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>StudentLens</name>
    <message>
      <source>Predictions cannot be written as “{file}”. End the name with .csv or .xlsx.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{count:,} of the validation students are also in the training log, so the figures below may flatter the model.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>“{file}” is not a file in an existing folder. Choose another name or folder.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>“{file}” is one of the files to read. Choose another name for --out.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>“{file}” is one of the input files, and would be overwritten. Choose another name.</source>
      <translation type="unfinished" />
    </message>
  </context>
</TS>
