<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>StudentLens</name>
    <message>
      <source>A policy about sensitive information</source>
      <translation>一条涉及敏感信息的规定</translation>
    </message>
    <message>
      <source>A policy’s list</source>
      <translation>按规定列出的名单</translation>
    </message>
    <message>
      <source>At least</source>
      <translation>达到</translation>
    </message>
    <message>
      <source>Broken</source>
      <translation>不符</translation>
    </message>
    <message>
      <source>Edit…</source>
      <translation>修改…</translation>
    </message>
    <message>
      <source>Export this list…</source>
      <translation>导出此名单…</translation>
    </message>
    <message>
      <source>If</source>
      <translation>如果</translation>
    </message>
    <message>
      <source>In each school year</source>
      <translation>每个学年内</translation>
    </message>
    <message>
      <source>In each term</source>
      <translation>每个学期内</translation>
    </message>
    <message>
      <source>No file has this list for the term yet. These students meet the policy’s conditions.</source>
      <translation>还没有这个学期的名单文件。以下学生符合规定的条件。</translation>
    </message>
    <message>
      <source>Not tested</source>
      <translation>未核对</translation>
    </message>
    <message>
      <source>Over all terms</source>
      <translation>全部学期合计</translation>
    </message>
    <message>
      <source>Policies</source>
      <translation>学院规定</translation>
    </message>
    <message>
      <source>Terms</source>
      <translation>学期</translation>
    </message>
    <message>
      <source>The level depends on the first condition’s number</source>
      <translation>按第一个条件的数值分等级</translation>
    </message>
    <message>
      <source>Who breaks it ({count:,})</source>
      <translation>不符合规定的（{count:,}）</translation>
    </message>
    <message>
      <source>Write a policy…</source>
      <translation>编写规定…</translation>
    </message>
    <message>
      <source>Write down a rule of the college, such as “credits failed in a term ≥ 10, then a warning”. It then lists who was missed, and draws up the next list.</source>
      <translation>写下学院的规定，例如“一学期不及格学分 ≥ 10，应给予预警”。之后就能查出漏掉的学生，并拟出下一份名单。</translation>
    </message>
    <message>
      <source>all terms</source>
      <translation>全部学期</translation>
    </message>
    <message>
      <source>then</source>
      <translation>那么</translation>
    </message>
    <message>
      <source>{term}: draw up the list ({count:,})</source>
      <translation>{term}：拟出名单（{count:,}）</translation>
    </message>
    <message>
      <source>{term}: whom it applies to ({count:,})</source>
      <translation>{term}：符合条件的（{count:,}）</translation>
    </message>
  </context>
</TS>
