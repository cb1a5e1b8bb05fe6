<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>StudentLens</name>
    <message>
      <source>The sources disagree on {relation} for {count:,} {count:student|students}. Both values were kept. If the columns mean different things, rename one.</source>
      <translation>有 {count:,} 名学生的{relation}在各数据来源中不一致，两个值都已保留。如果这些列含义不同，请给其中一列改名。</translation>
    </message>
    <message>
      <source>These records make at least {count:,} facts, and the limit is {limit:,}. Ignore some columns, or import fewer rows.</source>
      <translation>这些记录至少会产生 {count:,} 条事实，上限是 {limit:,} 条。请少导入一些列或行。</translation>
    </message>
    <message>
      <source>Type the number at which each band starts, with commas between them, such as 60, 70, 85. There may be up to {limit}.</source>
      <translation>请输入各档的起点，用逗号分隔，如 60, 70, 85。最多 {limit} 个。</translation>
    </message>
    <message>
      <source>joined by id, but the roster gives another name</source>
      <translation>已按学号关联，但名册中的姓名不同</translation>
    </message>
    <message>
      <source>nobody on the main roster has this name</source>
      <translation>主名册中没有这个姓名</translation>
    </message>
    <message>
      <source>the id is not on the main roster</source>
      <translation>主名册中没有这个学号</translation>
    </message>
    <message>
      <source>the name is not unique; add the student id</source>
      <translation>姓名不唯一，请补上学号</translation>
    </message>
    <message>
      <source>{count:,} {count:id differs|ids differ} between files only in leading zeros or letter case, and {count:was|were} joined: {ids}.</source>
      <translation>有 {count:,} 个学号在各文件中只差前导零或大小写，已视为同一人：{ids}。</translation>
    </message>
    <message>
      <source>{place}: {count:,} {count:row|rows} did not match ({why}): {who}.</source>
      <translation>{place}：{count:,} 行未匹配（{why}）：{who}。</translation>
    </message>
  </context>
</TS>
