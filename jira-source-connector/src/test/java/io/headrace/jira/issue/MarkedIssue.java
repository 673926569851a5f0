package io.headrace.jira.issue;

import com.fasterxml.jackson.databind.JsonNode;

/** An issue that gives rows in every stream, with people and free text wherever Jira can put them. */
public final class MarkedIssue {
    public static final FieldCatalog CATALOG = TestIssues.catalog(
            "1|Owner|user|userpicker",
            "2|Approvers|array:user|multiuserpicker",
            "3|Notes|string|textarea",
            "4|Last comment|any|app",
            "5|Sprint|array:json|gh-sprint",
            "6|Participants|array:string|participants",
            "7|Cost|number|float",
            "8|Seen|datetime|datetime");

    /** Every person is marked with "marked", and all free text with "prose". */
    public static final JsonNode ISSUE = TestIssues.json(
            """
            {id:'7',key:'AB-1',transitions:[{id:'1',name:'Close',to:{id:'5'}}],
             renderedFields:{description:'prose <a href="/secure/ViewProfile.jspa?name=marked-1" class="user-hover" rel="marked-1">User marked</a>',
               customfield_3:'prose <a href="mailto:marked@example.com">marked@example.com</a>'},
             fields:{summary:TEXT,description:TEXT,environment:DOCUMENT,reporter:CLOUD,assignee:SERVER,creator:CLOUD,
               created:'2026-01-01T00:00:00.000Z',duedate:'marked',status:{id:'1',name:'Open'},labels:['a'],
               versions:[{id:'1'}],fixVersions:[{id:'1'}],components:[{id:'1'}],
               parent:{id:'2',key:'AB-2',fields:{summary:TEXT}},subtasks:[{id:'3',key:'AB-3',fields:{summary:TEXT}}],
               issuelinks:[{id:'1',type:{name:'Blocks'},outwardIssue:{id:'4',key:'AB-4',fields:{summary:TEXT}}}],
               attachment:[{id:'1',author:SERVER,filename:'prose marked@example.com.eml',content:'/1/prose+marked%40example.com.eml'}],
               comment:{comments:[{id:'1',author:CLOUD,updateAuthor:SERVER,body:TEXT}]},
               worklog:{worklogs:[{id:'1',author:SERVER,updateAuthor:CLOUD,comment:TEXT}]},
               votes:{votes:1,voters:[CLOUD]},watches:{watchCount:1,watchers:[SERVER]},
               customfield_1:SERVER,customfield_2:[CLOUD,SERVER],customfield_3:TEXT,
               customfield_4:{author:CLOUD,body:DOCUMENT,text:TEXT,more:[SERVER]},customfield_5:[{id:1,name:'S',goal:TEXT}],
               customfield_6:['marked-1(marked-1)'],customfield_7:3,customfield_8:'marked@example.com',customfield_99:[SERVER]},
             changelog:{histories:[{id:'1',created:1767229200000,author:SERVER,items:[
               {field:'assignee',fieldtype:'jira',from:'marked:id',fromString:'User marked',to:'KEY-marked',toString:'User marked'},
               {field:'Approvers',fieldtype:'custom',to:'[marked:id, KEY-marked]',toString:'[User marked, User marked]'},
               {field:'Old name',fieldtype:'custom',fieldId:'customfield_1',toString:'marked-1'},
               {field:'Deleted picker',fieldtype:'custom',to:'marked:id',toString:'User marked'},
               {field:'archivedby',fieldtype:'jira',to:'marked:id',toString:'User marked'},
               {field:'Comment',fieldtype:'jira',from:TEXT},{field:'Notes',fieldtype:'custom',toString:TEXT},
               {field:'status',fieldtype:'jira',from:'1',fromString:'Open',to:'5',toString:'Done'}]}]}}""".replace(
                            "TEXT",
                            "'prose [~accountid:marked:id] [~marked-1] Marked@example.com https://x.example.com/jira/people/marked:id'")
                    .replace(
                            "DOCUMENT",
                            "{type:'doc',content:[{type:'text',text:'prose'},{type:'mention',attrs:{id:'marked:id',text:'@User marked'}}]}")
                    .replace(
                            "CLOUD",
                            "{accountId:'marked:id',displayName:'User marked',timeZone:'marked',active:true,avatarUrls:{'48x48':'/marked'}}")
                    .replace(
                            "SERVER",
                            "{name:'marked-1',key:'KEY-marked',displayName:'User marked',emailAddress:'marked@example.com',self:'/marked'}"));

    private MarkedIssue() {}
}
